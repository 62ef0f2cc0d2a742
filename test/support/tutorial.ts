import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeBlocks, readPage, root } from './manual';

type Block = ReturnType<typeof codeBlocks>[number];

// The first block needs the npm registry and the others a cluster, and the local cluster has no route out.
export const [startOfTutorial, ...restOfTutorial] = codeBlocks(readPage('docs/tutorial.md'));

/** As in a user's shell. The variables of this run would point npm and Jest back at the checkout. */
export const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_)|npm_config_local_prefix|JEST_|NODE_ENV$|CI$)/.test(name),
  ),
);

function runCommand(line: string, cwd: string, env: NodeJS.ProcessEnv) {
  const script = `exec 2>&1; ${line.replace('/path/to/opsynth', root)}`;
  const { status, stdout } = spawnSync('sh', ['-c', script], { cwd, env, encoding: 'utf8' });
  if (status !== (line.endsWith('# fails') ? 1 : 0)) throw new Error(`${line} exited with ${status}:\n${stdout}`);
  return stdout;
}

function applyDiff(lines: string[], file: string) {
  const without = (sign: string) => lines.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1))).join('\n');
  const text = readFileSync(file, 'utf8');
  expect(text).toContain(without('+'));
  writeFileSync(file, text.replace(without('+'), without('-')));
}

/**
 * Does what a reader does: runs each line of `sh`, makes each `diff` in chart.ts, and looks for each `text` in what the
 * last command printed. Gives the output of each command.
 */
export function follow(blocks: Block[], project: string, settings: NodeJS.ProcessEnv = {}) {
  const outputs: string[] = [];
  for (const { language, code } of blocks) {
    const lines = code.trimEnd().split('\n');
    if (language === 'sh') outputs.push(...lines.map((line) => runCommand(line, project, { ...userEnv, ...settings })));
    else if (language === 'diff') applyDiff(lines, join(project, 'chart.ts'));
    else if (language === 'text') expect(outputs.at(-1)).toContain(code);
    else throw new Error(`the tutorial has a block of '${language}', which no test can follow`);
  }
  return outputs;
}
