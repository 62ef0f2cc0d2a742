import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { type Deletable, deletables } from '../cluster/plans/cleanup';
import type { RunValues } from '../cluster/plans/run-values';
import { defaultKeptRevisions } from '../cluster/releases/history';
import type { ObjectName } from '../cluster/releases/leftovers';
import { numberFrom } from './arguments';
import { listHelp, planHelp, runHelp, statusHelp } from './help/plan';
import { addClusterOptions } from './plan-cluster';
import { list } from './plan-list';
import { addFolderAction, addRunOptions, bundleOption, formatOption } from './plan-options';
import { run } from './plan-run';
import { approve, status } from './plan-status';

function addValue(text: string, earlier: RunValues = {}): RunValues {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Use NAME=VALUE.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is given twice.`);
  return { ...earlier, [name]: value };
}

function addDeletables(text: string, earlier: readonly (Deletable | ObjectName)[] = []): (Deletable | ObjectName)[] {
  const parse = (word: string): Deletable | ObjectName => {
    const [, kind, namespace, name] = /^(\w+)\/(?:([^/]+)\/)?([^/]+)$/.exec(word) ?? [];
    const chosen = kind && name ? { kind, namespace, name } : deletables.find((each) => each === word);
    if (chosen) return chosen;
    throw new InvalidArgumentError(`Use ${deletables.join(', ')}, or an object as KIND/NAME or KIND/NAMESPACE/NAME.`);
  };
  return [...earlier, ...text.split(',').map(parse)];
}

export function configure(plan: Command): void {
  function subcommand<Args extends unknown[]>(
    name: string,
    description: string,
    action: (...args: Args) => unknown,
    argument?: Argument,
  ): Command {
    const command = plan.command(name).description(description);
    if (argument) command.addArgument(argument);
    return addFolderAction(command, action).addOption(bundleOption());
  }

  plan.addHelpText('after', planHelp);
  const planName = new Argument('<plan>', 'deploy, cleanup, or another that "opsynth plan list" shows');
  const runCommand = subcommand('run', 'run a plan, or resume it', run, planName)
    .addHelpText('after', runHelp)
    .addOption(new Option('--all', 'run the plan of each bundle that has it, one after another').conflicts('bundle'))
    .option('-p, --param <name=value>', 'the value of a run-time parameter; may be repeated', addValue)
    .option('--prune', 'delete the objects that have left the program')
    .option(
      '--delete <what>',
      `in a cleanup or with --prune, also delete what would be kept: ${deletables.join(', ')} or KIND/NAME`,
      addDeletables,
    )
    .option('--rollback-on-failure', 'go back to the last good revision if the deploy fails or times out')
    .option(
      '--keep-revisions <count>',
      `how many revisions the history keeps from now on (at first: ${defaultKeptRevisions})`,
      numberFrom(1),
    )
    .option('--restart', 'start afresh, even if an unfinished run could resume')
    .addOption(new Option('--resume', 'go on with an unfinished run that would start afresh').conflicts('restart'));
  addClusterOptions(addRunOptions(runCommand));
  addClusterOptions(
    subcommand('status', 'show the latest run of each plan', status)
      .addHelpText('after', statusHelp)
      .addOption(formatOption('json')),
  );
  subcommand('list', 'show the plans; needs no cluster', list)
    .addHelpText('after', listHelp)
    .option('--plan <name>', 'only this plan')
    .addOption(formatOption('mermaid', 'json'))
    // So that one set of flags serves all four commands.
    .addOption(new Option('--kubeconfig <file>').hideHelp())
    .addOption(new Option('--context <name>').hideHelp());
  addClusterOptions(
    subcommand('approve', 'let a phase that waits for approval end', approve)
      .option('--phase <name>', 'only this phase')
      .option('--all', 'every phase that is waiting')
      .option('--ask', 'get ready and then ask, for an approval that must come at an exact moment')
      .addOption(new Option('-y, --yes').hideHelp()),
  );
}
