#!/usr/bin/env node
import { CommanderError } from 'commander';
import { createProgram } from './program';

const wrongCall = 2;

async function main(args: readonly string[]): Promise<void> {
  const program = createProgram((name) => args.includes(name));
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
