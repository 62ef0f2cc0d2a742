// Gives opsynth, kubeconform and kubectl-validate the same files, on which a 1.34 server has given its verdict.
// Usage: peers.ts FOLDER, with the subfolders that test/cluster/differential/compare.ts writes. Needs `npm run build`.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

interface Tool {
  /** Checks a file or a folder, and prints JSON. */
  readonly command: (path: string) => readonly string[];
  /** The files that its output refuses. */
  readonly refusedIn: (output: string) => string[];
}

function existing(path: string | undefined, what: string): string {
  if (path !== undefined && existsSync(path)) return resolve(path);
  console.error(`Give ${what}; docs/validation.md says how.`);
  process.exit(2);
}

const folder = existing(process.argv[2], 'the folder of mutants as an argument');
const kubeconform = existing(process.env.KUBECONFORM, 'the program kubeconform in KUBECONFORM');
const schemas = existing(process.env.KUBECONFORM_SCHEMAS, "the folder of kubeconform's schemas in KUBECONFORM_SCHEMAS");
const kubectlValidate = existing(process.env.KUBECTL_VALIDATE, 'the program kubectl-validate in KUBECTL_VALIDATE');
const opsynth = join(__dirname, '../build/lib/cli/main.js');

const tools: Readonly<Record<string, Tool>> = {
  opsynth: {
    command: (path) => [process.execPath, opsynth, 'validate', '--kubernetes=1.34', '--format=json', path],
    refusedIn: (output) =>
      (JSON.parse(output) as { findings: { severity: string; file: string }[] }).findings
        .filter(({ severity }) => severity === 'error')
        .map(({ file }) => file),
  },
  kubeconform: {
    command: (path) => [
      kubeconform,
      '-strict',
      '-kubernetes-version=1.34.0',
      `-schema-location=${schemas}`,
      '-output=json',
      path,
    ],
    refusedIn: (output) =>
      (JSON.parse(output) as { resources: { filename: string }[] }).resources.map(({ filename }) => filename),
  },
  'kubectl-validate': {
    command: (path) => [kubectlValidate, '--version=1.34', '--output=json', path],
    refusedIn: (output) =>
      Object.entries(JSON.parse(output) as Record<string, { status: string }[]>)
        .filter(([, results]) => results.some(({ status }) => status !== 'Success'))
        .map(([file]) => file),
  },
};

const work = mkdtempSync(join(tmpdir(), 'opsynth-bench-'));
// kubectl-validate asks a cluster for schemas unless its kubeconfig cannot be read. It then takes those that it holds.
const env = { ...process.env, KUBECONFIG: join(work, 'kubeconfig') };

function run(tool: Tool, path: string): { refused: string[]; seconds: number } {
  const [program = '', ...args] = tool.command(path);
  const start = performance.now();
  const { stdout, stderr, status } = spawnSync(program, args, { env, encoding: 'utf8', maxBuffer: 2 ** 29 });
  const seconds = (performance.now() - start) / 1000;
  if ((status !== 0 && status !== 1) || stdout === '') throw new Error(`${program} failed: ${stderr}`);
  return { refused: [...new Set(tool.refusedIn(stdout))], seconds };
}

/** The tools take turns, so that a busy moment hits them alike. Of each, the run with the median time is kept. */
function compare(path: string, rounds: number): ReturnType<typeof run>[] {
  const runs = Array.from({ length: rounds }, () => Object.values(tools).map((tool) => run(tool, path)));
  return Object.keys(tools).flatMap(
    (_, index) => runs.flatMap((round) => round[index] ?? []).sort((a, b) => a.seconds - b.seconds)[rounds >> 1] ?? [],
  );
}

function printRow(title: string, cells: readonly string[]): void {
  console.log(title.padEnd(28) + cells.map((cell) => cell.padStart(18)).join(''));
}

try {
  writeFileSync(env.KUBECONFIG, '[');
  const all = compare(folder, 3);
  printRow('', Object.keys(tools));
  for (const verdict of readdirSync(folder)) {
    const total = readdirSync(join(folder, verdict)).length;
    const counts = all.map(
      ({ refused }) => refused.filter((file) => resolve(file, '..') === join(folder, verdict)).length,
    );
    printRow(
      `Refused, of ${total} ${verdict}`,
      counts.map((count) => `${count} (${((100 * count) / total).toFixed(2)}%)`),
    );
  }
  const one = compare(join(__dirname, '../test/validate/kinds/samples/workloads.yaml'), 15);
  for (const [title, runs] of Object.entries({ 'Time, all files': all, 'Time, one file': one }))
    printRow(
      title,
      runs.map(({ seconds }) => `${seconds.toFixed(2)} s`),
    );
} finally {
  rmSync(work, { recursive: true, force: true });
}
