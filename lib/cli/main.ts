#!/usr/bin/env node
import { Command, CommanderError } from 'commander';

/** What each `*-command.ts` exports. */
interface CommandModule {
  readonly configure: (command: Command) => void;
}

// Loaded on use, so that one command does not pay for the libraries of the others.
/* eslint-disable @typescript-eslint/no-require-imports */
const commands: readonly (readonly [name: string, summary: string, load: () => CommandModule])[] = [
  ['validate', 'check manifests as the API server would', () => require('./validate-command')],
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

const wrongCall = 2;

async function main(args: readonly string[]): Promise<void> {
  const program = new Command('opsynth').exitOverride().showHelpAfterError('(add --help for usage)');
  program.version(version, '--version');
  for (const [name, summary, load] of commands) {
    const command = program.command(name).description(summary);
    if (args.includes(name)) load().configure(command);
  }
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : wrongCall;
    else {
      console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
      process.exitCode = 1;
    }
  }
}

void main(process.argv.slice(2));
