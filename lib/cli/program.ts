import { Command } from 'commander';

/** What each `*-command.ts` exports. */
interface CommandModule {
  readonly configure: (command: Command) => void;
}

// Loaded on use, so that one command does not pay for the libraries of the others.
/* eslint-disable @typescript-eslint/no-require-imports */
const commands: readonly (readonly [name: string, summary: string, load: () => CommandModule])[] = [
  ['validate', 'check manifests as the API server would', () => require('./validate-command')],
  ['explain', "say what a finding's rule means, and how to fix it", () => require('./explain-command')],
  ['plan', 'run, watch, list and approve plans', () => require('./plan-command')],
  ['history', "list an app's revisions in a cluster", () => require('./history-command')],
  ['rollback', 'go back to an earlier revision', () => require('./rollback-command')],
  ['drift', 'compare a cluster with a synthesized folder', () => require('./drift-command')],
  ['diff', 'compare two synthesized folders', () => require('./diff-command')],
  ['import', "write a typed class for each of an operator's kinds", () => require('./import-command')],
  ['valkey', "show a Valkey's members, or grow its volumes", () => require('./valkey-command')],
  ['debug', 'attach a debugger to a running pod', () => require('./debug-command')],
  ['init', 'start a project', () => require('./init-command')],
];
const { version } = require('opsynth/package.json') as { version: string };
/* eslint-enable @typescript-eslint/no-require-imports */

/** The command line. A command that is not wanted has only its name and summary. */
export function createProgram(isWanted: (name: string) => boolean): Command {
  const program = new Command('opsynth').exitOverride().showHelpAfterError('(add --help for usage)');
  program.version(version, '--version');
  for (const [name, summary, load] of commands) {
    const command = program.command(name).description(summary);
    if (isWanted(name)) load().configure(command);
  }
  return program;
}
