import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type CustomResourceDefinition, definedGroupKind, isCrd } from '../../kubernetes/crd';
import { copyJson, equalJson, isRecord, recordOf } from '../../kubernetes/json';
import { dnsSubdomain, serviceName } from '../../kubernetes/names';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { formatProblem } from '../../kubernetes/problem';
import { defaultKubernetesVersion, newestKubernetesVersion } from '../../kubernetes/versions';
import { anything, type Check, including, mapOf, named, oneOf, or, satisfying, someOf } from '../../props/checks';
import { tryDecodeBuiltIn } from '../../validate/decode-object';
import type { LocatedFinding } from '../../validate/finding';
import { ObjectReporter } from '../../validate/object-reporter';
import { type SourcedObject, tryReadManifests } from '../../yaml/manifest-files';
import { ReadError } from '../../yaml/read-error';
import { ChartRenderer } from '../helm/render';
import { upgradeCrd } from '../kudo/upgrade-crd';
import { byText } from './names';

export interface ChartOptions {
  readonly helm?: string;
  readonly valuesFiles?: readonly string[];
}

export interface CrdSet {
  /** By group and kind, whatever the order of the files. Their fields have the right types. */
  readonly crds: readonly CustomResourceDefinition[];
  /** What was left out, and why. */
  readonly notes: readonly string[];
}

export const isChart = (path: string): boolean => /\.(tgz|tar\.gz)$/.test(path) || existsSync(join(path, 'Chart.yaml'));

function readPath(path: string, options: ChartOptions): SourcedObject[] {
  if (isChart(path)) {
    const release = { name: 'release', namespace: 'default', kubernetesVersion: defaultKubernetesVersion };
    const { crds, objects } = new ChartRenderer({ ...options, ...release, chart: path }).renderWithCrds();
    return [...crds, ...objects];
  }
  const { manifests, problems } = tryReadManifests([path]);
  if (problems.length > 0) throw new ReadError(problems);
  return manifests;
}

function asV1(object: KubernetesObject): KubernetesObject {
  if (object.apiVersion !== 'apiextensions.k8s.io/v1beta1') return object;
  return copyJson({ ...object, ...upgradeCrd(object, recordOf(object.spec)), apiVersion: 'apiextensions.k8s.io/v1' });
}

const kindName = satisfying(
  (kind) => serviceName.test(String(kind).toLowerCase()),
  'use letters and digits, starting with a letter',
);
const typeName = or('', oneOf('array', 'boolean', 'integer', 'number', 'object', 'string'));
/** A type that is not known would become one that takes anything. */
const schema: Check = (path, value) => (isRecord(value) ? schemaParts(path, value) : []);
const schemaParts = including({
  type: typeName,
  properties: mapOf(anything, schema),
  items: schema,
  additionalProperties: schema,
});
const schemaHolder = including({ openAPIV3Schema: schema }, 'openAPIV3Schema');
const version = including({ name: named(serviceName), schema: schemaHolder }, 'name', 'schema');
const spec = including(
  {
    group: named(dnsSubdomain),
    names: including({ kind: kindName }, 'kind'),
    scope: oneOf('Namespaced', 'Cluster'),
    versions: someOf(version),
  },
  ...['group', 'names', 'scope', 'versions'],
);

/** The CRD with the types that the generator relies on, or else its mistakes, each with its file and line. */
function decode({ object: given, file, lineOf }: SourcedObject): CustomResourceDefinition | string[] {
  const object = asV1(given);
  const findings: LocatedFinding[] = [];
  const decoded = tryDecodeBuiltIn(object, new ObjectReporter(newestKubernetesVersion, object, 0, findings))?.object;
  if (!decoded) return [`${file}:${lineOf(['apiVersion'])}: a CRD's apiVersion is apiextensions.k8s.io/v1; use that`];
  // The status, and the rest of the metadata, are of no use here.
  const errors = findings
    .filter(({ severity, path }) => severity === 'error' && path[0] === 'spec')
    .map(({ path, value, message, fix }) => ({ path, value, message: fix ? `${message}; ${fix}` : message }));
  const problems = errors.length > 0 ? errors : including({ spec }, 'spec')([], decoded);
  if (problems.length === 0 && isCrd(decoded)) return decoded;
  return problems.map((problem) => `${file}:${lineOf(problem.path)}: ${formatProblem(problem)}`);
}

/** What kubebuilder keeps beside its CRDs, for kustomize to merge into them. */
function isPatch({ spec }: KubernetesObject): boolean {
  return ['group', 'names', 'scope'].every((key) => recordOf(spec)[key] === undefined);
}

/** The CRDs in files, folders, OLM bundles and Helm charts. Throws an error with every mistake. */
export function readCrds(paths: readonly string[], options: ChartOptions): CrdSet {
  const found = new Map<string, { crd: CustomResourceDefinition; place: () => string }>();
  const [mistakes, notes]: [string[], string[]] = [[], []];
  for (const source of paths.flatMap((path) => readPath(path, options))) {
    if (groupKindOf(source.object) !== 'apiextensions.k8s.io/CustomResourceDefinition') continue;
    const place = (): string => `${source.file}:${source.lineOf([])}`;
    const crd = isPatch(source.object) ? undefined : decode(source);
    if (!crd) notes.push(`${place()}: this is only a part of a CRD, so it is left out`);
    else if (Array.isArray(crd)) mistakes.push(...crd);
    else if (!crd.spec.versions.some(({ served }) => served))
      notes.push(`${place()}: ${crd.spec.names.kind} serves no version, so it is left out`);
    else {
      const first = found.get(definedGroupKind(crd)) ?? { crd, place };
      found.set(definedGroupKind(crd), first);
      if (equalJson(first.crd.spec.versions, crd.spec.versions)) continue;
      const message = `another CRD for ${crd.spec.names.kind} is at ${first.place()}; give the files of one release`;
      mistakes.push(`${place()}: ${message}`);
    }
  }
  if (mistakes.length === 0 && found.size === 0) {
    const fix = paths.some(isChart)
      ? 'if the chart makes them only on request, give such values with --values'
      : "give the operator's install files, its folder of CRDs, its chart or its OLM bundle";
    mistakes.push(...notes, `found no CRD in ${paths.join(', ')}; ${fix}`);
  }
  if (mistakes.length > 0) throw new Error(mistakes.join('\n'));
  return { crds: [...found].sort(([left], [right]) => byText(left, right)).map(([, { crd }]) => crd), notes };
}
