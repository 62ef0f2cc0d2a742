import { type Command, InvalidArgumentError, Option } from 'commander';
import { WrongCall } from '../cluster/plans/catalog';
import { type Deletable, deletables } from '../cluster/plans/cleanup';
import type { RunValues } from '../cluster/plans/run-values';
import { addClusterOptions } from './plan-cluster';
import { list } from './plan-list';
import { run } from './plan-run';
import { approve, status } from './plan-status';

function addValue(text: string, earlier: RunValues = {}): RunValues {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Use NAME=VALUE.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is given twice.`);
  return { ...earlier, [name]: value };
}

function addDeletables(text: string, earlier: readonly Deletable[] = []): Deletable[] {
  const words = text.split(',');
  const chosen = deletables.filter((each) => words.includes(each));
  if (chosen.length < new Set(words).size) throw new InvalidArgumentError(`Use ${deletables.join(', ')}.`);
  return [...earlier, ...chosen];
}

function format(...choices: string[]): Option {
  return new Option('--format <format>', 'the form of the output').choices(['text', ...choices]).default('text');
}

export function configure(plan: Command): void {
  function subcommand<Args extends unknown[]>(
    usage: string,
    description: string,
    action: (...args: Args) => unknown,
  ): Command {
    const command = plan.command(usage).description(description).showHelpAfterError(false);
    return command
      .argument('[dir]', 'the synthesized folder', 'dist')
      .option('-b, --bundle <name>', 'only this bundle, as NAME or NAMESPACE/NAME')
      .action(async (...args) => {
        try {
          await action(...(args as Args));
        } catch (error) {
          if (error instanceof WrongCall) command.error(`error: ${error.message}`);
          throw error;
        }
      });
  }

  addClusterOptions(
    subcommand('run <plan>', 'run a plan, or resume it', run)
      .addOption(new Option('--all', 'run the plan of each bundle that has it, one after another').conflicts('bundle'))
      .option('-p, --param <name=value>', 'the value of a run-time parameter; may be repeated', addValue)
      .option(
        '--delete <what>',
        `in a cleanup, also delete what it would keep: ${deletables.join(', ')}`,
        addDeletables,
      )
      .option('-y, --yes', 'do not ask')
      .option('--dry-run', "show the server's diff, and change nothing")
      .option('--restart', 'start afresh, even if an unfinished run could resume')
      .addOption(new Option('--resume', 'go on with an unfinished run that would start afresh').conflicts('restart'))
      .option('--force-conflicts', 'take over fields that others manage'),
  );
  addClusterOptions(subcommand('status', 'show the latest run of each plan', status).addOption(format('json')));
  subcommand('list', 'show the plans; needs no cluster', list)
    .option('--plan <name>', 'only this plan')
    .addOption(format('mermaid', 'json'))
    // So that one set of flags serves all four commands.
    .addOption(new Option('--kubeconfig <file>').hideHelp())
    .addOption(new Option('--context <name>').hideHelp());
  addClusterOptions(
    subcommand('approve', 'let a phase that waits for approval end', approve)
      .option('--phase <name>', 'only this phase')
      .option('--all', 'every phase that is waiting')
      .addOption(new Option('-y, --yes').hideHelp()),
  );
}
