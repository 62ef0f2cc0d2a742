import { type Command, Option } from 'commander';
import { WrongCall } from '../cluster/wrong-call';
import { numberFrom } from './arguments';

// What the commands that work from a synthesized folder or on a cluster share.

export function formatOption(...choices: string[]): Option {
  return new Option('--format <format>', 'the form of the output').choices(['text', ...choices]).default('text');
}

export function bundleOption(): Option {
  return new Option('-b, --bundle <name>', 'only this bundle, as NAME or NAMESPACE/NAME');
}

/** Sets an action, in which a `WrongCall` ends the command as a wrong argument would. */
export function addAction<Args extends unknown[]>(command: Command, action: (...args: Args) => unknown): Command {
  return command.showHelpAfterError(false).action(async (...args) => {
    try {
      await action(...(args as Args));
    } catch (error) {
      if (error instanceof WrongCall) command.error(`error: ${error.message}`);
      throw error;
    }
  });
}

export function addFolderAction<Args extends unknown[]>(command: Command, action: (...args: Args) => unknown): Command {
  return addAction(command.argument('[dir]', 'the synthesized folder', 'dist'), action);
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
