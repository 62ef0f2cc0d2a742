import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { changesBetween } from '../import/types/changes';
import { formatModule, importKind, isGenerated, tryReadKinds } from '../import/types/module';
import { visible } from '../import/types/names';
import { type CrdSet, isChart, readCrds } from '../import/types/read-crds';
import { counted } from '../kubernetes/problem';
import { matching } from '../props/checks';
import { collect, passing } from './arguments';
import { importHelp } from './help/import';
import { describeChanges, describeClass } from './import-summary';

interface Options {
  readonly name: string;
  readonly out: string;
  readonly check?: boolean;
  readonly values?: readonly string[];
  readonly helm?: string;
}

const print = (lines: readonly string[]): void => console.log(visible(lines.join('\n')));

/** Git may have given the file other line ends. */
function tryReadEarlier(file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
  if (isGenerated(text)) return text;
  throw new Error(`${file} was not written by opsynth import; move it away, or choose another --name or --out`);
}

/** A full disk leaves the earlier file whole. */
function replaceFile(file: string, text: string): void {
  const aside = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(aside, text);
    renameSync(aside, file);
  } finally {
    rmSync(aside, { force: true });
  }
}

function compareWith(earlier: string, crds: CrdSet['crds']): string[] {
  const oldKinds = tryReadKinds(earlier);
  return describeChanges(oldKinds && changesBetween(oldKinds, crds.map(importKind)));
}

async function run(paths: readonly string[], options: Options, command: Command): Promise<void> {
  const { name, out, check, values: valuesFiles = [], helm } = options;
  const missing = [...paths, ...valuesFiles].filter((path) => !existsSync(path));
  const advice = missing.some((path) => path.includes('://')) ? '; download it first' : '';
  if (missing.length > 0) command.error(`error: no such file or folder: ${missing.join(', ')}${advice}`);
  if (valuesFiles.length > 0 && !paths.some(isChart))
    command.error('error: --values is for a Helm chart, and none is given');

  const file = join(out, `${name}.ts`);
  const earlier = tryReadEarlier(file);
  const { crds, notes } = readCrds(paths, { helm, valuesFiles });
  for (const note of notes) console.error(visible(`warning: ${note}`));
  const { text, classes } = await formatModule(crds);
  const comparison = earlier === undefined || earlier === text ? [] : compareWith(earlier, crds);
  if (check) {
    if (earlier === text) return print([`${file} is up to date.`]);
    process.exitCode = 1;
    return print([
      `${file} is ${earlier === undefined ? 'missing' : 'stale'}; import it without --check.`,
      ...comparison,
    ]);
  }
  if (earlier !== text) replaceFile(file, text);
  print([
    ...classes.flatMap(describeClass),
    '',
    'To change what was inferred, give a class { health, keep } after its props.',
    ...comparison,
    `${earlier === text ? `${file} is up to date,` : `Wrote ${file}`} with ${counted(crds.length, 'kind')}.`,
  ]);
}

export function configure(command: Command): void {
  const fileName = matching(
    /^\w[\w.-]*(?<!\.ts|\.d)$/,
    "use a file's name without its folder and ending, such as cnpg",
  );
  command
    .argument('<PATH...>', 'install files, folders of CRDs, OLM bundles, or Helm charts as folders or archives')
    .requiredOption('--name <NAME>', 'write NAME.ts', passing(fileName))
    .option('--out <DIR>', 'the folder to write it in', 'imports')
    .option('--check', 'write nothing, and exit with 1 if the file is stale')
    .option('--values <FILE>', 'values for a chart; may be repeated', collect)
    .option('--helm <PROGRAM>', 'the Helm that renders a chart', 'helm')
    .addHelpText('after', importHelp)
    .action(run);
}
