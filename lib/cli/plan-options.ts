import { type Command, Option } from 'commander';
import { WrongCall } from '../cluster/plans/catalog';
import { numberFrom } from './arguments';

// What the commands that work from a synthesized folder share.

export function formatOption(...choices: string[]): Option {
  return new Option('--format <format>', 'the form of the output').choices(['text', ...choices]).default('text');
}

export function bundleOption(): Option {
  return new Option('-b, --bundle <name>', 'only this bundle, as NAME or NAMESPACE/NAME');
}

export function addFolderAction<Args extends unknown[]>(command: Command, action: (...args: Args) => unknown): Command {
  return command
    .showHelpAfterError(false)
    .argument('[dir]', 'the synthesized folder', 'dist')
    .action(async (...args) => {
      try {
        await action(...(args as Args));
      } catch (error) {
        if (error instanceof WrongCall) command.error(`error: ${error.message}`);
        throw error;
      }
    });
}

/** Those of `plan run` that `rollback` has too. */
export function addRunOptions(command: Command): Command {
  return command
    .option('-y, --yes', 'do not ask')
    .option('--dry-run', "show the server's diff, and change nothing")
    .option('--force-conflicts', 'take over fields that others manage')
    .option('--take-ownership', 'take over objects that belong to Helm or to another app')
    .option('--timeout <seconds>', 'the time limit of each step that states none (default: 600)', numberFrom(1));
}
