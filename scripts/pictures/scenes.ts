// Runs the commands that the README shows, in a new starter project, and draws what they print.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startProject } from '../../lib/cli/starter/start-project';
import { drawTerminal } from './terminal';

const root = join(__dirname, '../..');
const synth = 'npm run --silent synth';
const listPlan = 'opsynth plan list --plan deploy';
const mistakes = `
    config: { 'maxmemory-polcy': 'allkeys-lru' },
    containers: [{ name: 'sever', env: [{ name: 'TZ', value: 'UTC' }] }],
    probes: { readiness: { periodSeconds: -2 } },`;

/** Runs a command against the sources in lib/, and gives both of its streams. */
function run(project: string, command: string, expectedStatus: number): string {
  const script = `opsynth() { node --require tsx/cjs "$CLI" "$@"; }; ${command} 2>&1`;
  const env = { ...process.env, CLI: join(root, 'lib/cli/main.ts'), TSX_TSCONFIG_PATH: join(root, 'tsconfig.json') };
  const { status, stdout } = spawnSync('sh', ['-c', script], { cwd: project, env, encoding: 'utf8' });
  if (status !== expectedStatus) throw new Error(`${command} exited with ${status}:\n${stdout}`);
  return stdout;
}

function picturesIn(project: string): Record<string, string> {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ dependencies: { opsynth: '*' } }));
  symlinkSync(join(root, 'node_modules'), join(project, 'node_modules'));
  startProject(project, 'cdk8s');
  run(project, synth, 0);
  const plan = drawTerminal(`npx ${listPlan}`, run(project, listPlan, 0));

  const chart = join(project, 'chart.ts');
  writeFileSync(chart, readFileSync(chart, 'utf8').replace(/auth: .*/, `$&${mistakes}`));
  return { 'docs/plan.svg': plan, 'docs/mistake.svg': drawTerminal(synth, run(project, synth, 1)) };
}

/** Each picture's SVG, by its path in the repository. */
export function drawPictures(): Record<string, string> {
  const folder = mkdtempSync(join(tmpdir(), 'opsynth-'));
  try {
    // The starter names its app after its folder.
    return picturesIn(join(folder, 'shop'));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
