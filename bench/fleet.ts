// The rows about synthesis. opsynth builds, merges and checks each store, and its peers are handed the finished objects.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { append } from '../lib/kubernetes/json';
import type { KubernetesObject } from '../lib/kubernetes/object';
import { manifestText } from '../lib/output/manifest-files';
import { readManifests } from '../lib/yaml/manifest-files';
import { compare, type Cost, judge } from './compare';
import { measure, measureNode } from './measure';

const fleet = 1000;

function synth(work: string, program: string, ...args: (string | number)[]): () => Cost {
  const outdir = join(work, 'dist');
  return () => {
    rmSync(outdir, { recursive: true, force: true });
    return measureNode(work, join(__dirname, 'programs', program), [outdir, ...args.map(String)]);
  };
}

const clusters = (work: string, count: number, perChart: number): (() => Cost) =>
  synth(work, 'opsynth.js', 'ValkeyCluster', count, perChart);

/** Writes each cluster's objects as a template without logic for Helm, and as JSON for cdk8s. Gives their number. */
function preparePeers(work: string): number {
  clusters(work, fleet, fleet)();
  const manifests = readManifests([join(work, 'dist')]);
  const byCluster = new Map<string | undefined, KubernetesObject[]>();
  for (const { object } of manifests) append(byCluster, /^cache-n\d+/.exec(object.metadata?.name ?? '')?.[0], object);
  for (const folder of ['chart/templates', 'objects']) mkdirSync(join(work, folder), { recursive: true });
  writeFileSync(join(work, 'chart/Chart.yaml'), 'apiVersion: v2\nname: fleet\nversion: 1.0.0\n');
  let length = 0;
  for (const [name, objects] of byCluster) {
    const text = manifestText(objects);
    length += text.length;
    writeFileSync(join(work, `chart/templates/${name}.yaml`), text.replaceAll('{{', '{{ "{{" }}'));
    writeFileSync(join(work, `objects/${name}.json`), JSON.stringify(objects));
  }
  console.log(`${byCluster.size} clusters are ${manifests.length} objects and ${Math.round(length / 1e6)} MB of YAML.`);
  return manifests.length;
}

/** A peer that wrote less would seem quicker than it is. */
function writingAll(count: number, run: () => Cost, files: () => string[]): () => Cost {
  return () => {
    const cost = run();
    const found = files().flatMap((file) => readFileSync(file, 'utf8').match(/^kind: /gm) ?? []).length;
    if (found !== count) throw new Error(`a peer wrote ${found} objects, and opsynth ${count}`);
    return cost;
  };
}

export function oneStore(work: string): void {
  const costs = compare(31, {
    'a bare cdk8s app': synth(work, 'bare.js'),
    'one ValkeyCluster': clusters(work, 1, 1),
    'one Valkey': synth(work, 'opsynth.js', 'Valkey', 1, 1),
  });
  for (const name of ['one ValkeyCluster', 'one Valkey'] as const)
    judge(`${name}, to a bare cdk8s app`, costs[name].seconds / costs['a bare cdk8s app'].seconds, 1.6);
}

export function thousandClusters(work: string): void {
  const count = preparePeers(work);
  const helm = (): Cost => measure(work, process.env.HELM ?? 'helm', ['template', 'fleet', join(work, 'chart')]);
  const written = (): string[] => readdirSync(join(work, 'dist')).map((name) => join(work, 'dist', name));
  const costs = compare(3, {
    '1,000 in one chart': clusters(work, fleet, fleet),
    '1,000 in a chart each': clusters(work, fleet, 1),
    Helm: writingAll(count, helm, () => [join(work, 'stdout')]),
    'plain cdk8s': writingAll(count, synth(work, 'cdk8s.js', join(work, 'objects')), written),
  });
  for (const name of ['1,000 in one chart', '1,000 in a chart each'] as const) {
    judge(`${name}, to Helm: time`, costs[name].seconds / costs.Helm.seconds, 0.5);
    judge(`${name}, to cdk8s: time`, costs[name].seconds / costs['plain cdk8s'].seconds, 0.5);
    judge(`${name}, to cdk8s: memory`, costs[name].megabytes / costs['plain cdk8s'].megabytes, 1.5);
  }
}

export function tenThousandClusters(work: string): void {
  for (const [split, perChart] of Object.entries({ 'in one chart': 10 * fleet, 'in a chart each': 1 })) {
    const [few] = Object.values(compare(3, { [`1,000 ${split}`]: clusters(work, fleet, perChart) })) as [Cost];
    const [many] = Object.values(compare(1, { [`10,000 ${split}`]: clusters(work, 10 * fleet, perChart) })) as [Cost];
    judge(`10,000 ${split}, to 1,000: time`, many.seconds / few.seconds, 11);
    judge(`10,000 ${split}, to 1 GB: memory`, many.megabytes / 1024, 1);
  }
}
