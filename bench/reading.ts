// The rows about `opsynth validate`.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findDefinition, kubernetesApi, type Schema, tryFindKind } from '../lib/kubernetes/schema';
import type { KubernetesObject } from '../lib/kubernetes/object';
import { formatYamlDocuments } from '../lib/yaml/write';
import { application, cacheSchema, crds } from './applications';
import { compare, type Cost, judge } from './compare';
import { measure, measureNode } from './measure';

const opsynth = join(__dirname, '../build/lib/cli/main.js');
const api = kubernetesApi();

/** A schema as kubeconform's strict ones are: no references, and no unknown fields. */
function standalone({ $ref, type, properties, items, additionalProperties: values, required }: Schema): object {
  if ($ref?.match(/Quantity|IntOrString/)) return { type: ['string', 'number'] };
  if ($ref) return standalone(findDefinition(api, $ref));
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, standalone(field)]);
  return {
    type,
    required,
    items: items && standalone(items),
    ...(typeof values === 'object' && { additionalProperties: standalone(values) }),
    ...(properties && { properties: Object.fromEntries(fields), additionalProperties: false }),
  };
}

function writeInput(work: string): void {
  for (const folder of ['apps', 'schemas']) mkdirSync(join(work, folder));
  for (let index = 0; index < 1000; index++)
    writeFileSync(join(work, `apps/app-${index}.yaml`), formatYamlDocuments(application(index)));
  writeFileSync(join(work, 'crds.yaml'), formatYamlDocuments(crds));
  for (const { apiVersion, kind } of application(0) as KubernetesObject[]) {
    const $ref = tryFindKind(api, apiVersion, kind)?.definition;
    const schema = $ref ? standalone({ $ref }) : cacheSchema;
    writeFileSync(join(work, `schemas/${kind.toLowerCase()}.json`), JSON.stringify(schema));
  }
}

export function mixedObjects(work: string): void {
  writeInput(work);
  const apps = join(work, 'apps');
  const saying = (summary: RegExp, cost: Cost): Cost => {
    const output = readFileSync(join(work, 'stdout'), 'utf8');
    if (!summary.test(output)) throw new Error(`expected ${summary} in: ${output.slice(-500)}`);
    return cost;
  };
  const flags = ['-strict', '-summary', `-schema-location=${join(work, 'schemas/{{ .ResourceKind }}.json')}`];
  const costs = compare(7, {
    'opsynth validate': () =>
      saying(/10,?000 objects/, measureNode(work, opsynth, ['validate', '--crd', join(work, 'crds.yaml'), apps])),
    kubeconform: () =>
      saying(/Valid: 10000,/, measure(work, process.env.KUBECONFORM ?? 'kubeconform', [...flags, apps])),
  });
  judge('10,000 objects, to kubeconform', costs['opsynth validate'].seconds / costs.kubeconform.seconds, 1);
}

function refusal(file: string, text: string, limit: RegExp): () => Cost {
  writeFileSync(file, text);
  return () => {
    const args = ['--require', join(__dirname, 'programs/report-memory.js'), opsynth, 'validate', file];
    const start = performance.now();
    const { stdout, output } = spawnSync(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit', 'pipe'] });
    if (!limit.test(String(stdout))) throw new Error(`expected ${limit} in: ${stdout}`);
    return { seconds: (performance.now() - start) / 1000, megabytes: Number(output[3]) / 1024 };
  };
}

export function refusals(work: string): void {
  const mebibytes = (count: number, part: string): string => part.repeat((count * 2 ** 20) / part.length);
  const levels = Array.from({ length: 12 }, (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at}, `.repeat(9)}]`);
  const costs = compare(7, {
    'too many aliases': refusal(join(work, 'aliases.yaml'), ['a0: &a0 x', ...levels].join('\n'), /aliases expand/),
    'too large, 33 MiB': refusal(join(work, 'large.yaml'), mebibytes(33, '- a\n'), /larger than the limit/),
    'too many tokens, in lines': refusal(join(work, 'lines.yaml'), mebibytes(12, '- a\n'), /tokens/),
    'too many tokens, in brackets': refusal(join(work, 'brackets.yaml'), `a: [${mebibytes(12, 'a, ')}]`, /tokens/),
  });
  const slowest = Math.max(costs['too many aliases'].seconds, costs['too large, 33 MiB'].seconds);
  for (const name of ['too many tokens, in lines', 'too many tokens, in brackets'] as const)
    judge(`${name}, to the others`, costs[name].seconds / slowest, 1);
}
