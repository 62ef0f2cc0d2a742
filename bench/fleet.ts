// Times whole programs side by side on the same objects. Needs `npm run build`, and Helm on PATH or in HELM.
import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseManifests } from '../lib/yaml/manifest-files';
import { compare, type Cost, judge } from './compare';

const fleet = 1000;
const work = mkdtempSync(join(tmpdir(), 'opsynth-bench-'));
const outdir = join(work, 'dist');

function measure(program: string, args: readonly string[]): Cost {
  rmSync(outdir, { recursive: true, force: true });
  const output = openSync(join(work, 'stdout'), 'w');
  const start = performance.now();
  const result = spawnSync(program, args, { stdio: ['ignore', output, 'inherit', 'pipe'] });
  const seconds = (performance.now() - start) / 1000;
  closeSync(output);
  if (result.status !== 0) throw new Error(`${program} failed: ${result.error?.message ?? `exit ${result.status}`}`);
  return { seconds, megabytes: Number(result.output[3]) / 1024 };
}

function node(name: string, ...args: (string | number)[]): () => Cost {
  const programs = join(__dirname, 'programs');
  return () =>
    measure(process.execPath, [
      '--require',
      join(programs, 'report-memory.js'),
      join(programs, name),
      outdir,
      ...args.map(String),
    ]);
}

/** Gives Helm and cdk8s the finished objects of one cluster, so that all they do is to put in each name. */
function preparePeers(): void {
  node('opsynth.js', 1, 1)();
  const files = readdirSync(outdir).filter((name) => name.endsWith('.yaml'));
  const text = files.map((name) => readFileSync(join(outdir, name), 'utf8')).join('');
  const objects = parseManifests(text, 'dist').map(({ object }) => object);
  console.log(`One cluster is ${objects.length} objects and ${Math.round(text.length / 1000)} kB of YAML.\n`);
  writeFileSync(join(work, 'objects.json'), JSON.stringify(objects));
  mkdirSync(join(work, 'chart/templates'), { recursive: true });
  writeFileSync(join(work, 'chart/Chart.yaml'), 'apiVersion: v2\nname: fleet\nversion: 1.0.0\n');
  const template = text.replaceAll('{{', '{{ "{{" }}').replaceAll('cache-n0', 'cache-n{{ $index }}');
  writeFileSync(
    join(work, 'chart/templates/fleet.yaml'),
    `{{ range $index := until ${fleet} }}\n${template}{{ end }}\n`,
  );
}

try {
  preparePeers();
  const objects = join(work, 'objects.json');
  const one = compare(15, { 'opsynth, 1': node('opsynth.js', 1, 1), 'a bare cdk8s app': node('bare.js') });
  const many = compare(3, {
    'opsynth, 1,000 in one chart': node('opsynth.js', fleet, fleet),
    'opsynth, 1,000 in a chart each': node('opsynth.js', fleet, 1),
    'Helm, 1,000': () => measure(process.env.HELM ?? 'helm', ['template', 'fleet', join(work, 'chart')]),
    'cdk8s, 1,000 in a chart each': node('cdk8s.js', fleet, objects),
  });
  const most = compare(1, {
    'opsynth, 10,000 in one chart': node('opsynth.js', 10 * fleet, 10 * fleet),
    'opsynth, 10,000 in a chart each': node('opsynth.js', 10 * fleet, 1),
  });
  console.log();
  judge('1 cluster, to a bare cdk8s app', one['opsynth, 1'].seconds / one['a bare cdk8s app'].seconds, 2);
  for (const split of ['in one chart', 'in a chart each'] as const) {
    const [ours, tenfold] = [many[`opsynth, 1,000 ${split}`], most[`opsynth, 10,000 ${split}`]];
    judge(`1,000 ${split}, to Helm`, ours.seconds / many['Helm, 1,000'].seconds, 1);
    judge(`1,000 ${split}, to cdk8s`, ours.seconds / many['cdk8s, 1,000 in a chart each'].seconds, 0.5);
    judge(`10,000 ${split}, to 1,000: time`, tenfold.seconds / ours.seconds, 12);
    judge(`10,000 ${split}, to 1,000: memory`, tenfold.megabytes / ours.megabytes, 12);
  }
} finally {
  rmSync(work, { recursive: true, force: true });
}
