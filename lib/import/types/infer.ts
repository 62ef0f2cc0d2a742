import type { CrdVersion, CustomResourceDefinition } from '../../kubernetes/crd';
import { isDataKind, isStorageField } from '../../kubernetes/data-names';
import { formatPath, valueAt } from '../../kubernetes/field-path';
import { isRecord, own, recordsIn } from '../../kubernetes/json';
import type { Schema } from '../../kubernetes/schema';
import type { Health } from '../../plan/health-check';
import { tryFindPodPart } from '../../validate/custom/pod-parts';
import { enumOf } from './interfaces';
import { sortedEntries } from './names';

// A wrong guess at health makes a deploy wait for ever, so only what the CRD itself names counts.

export interface InferredHealth {
  readonly health?: Health;
  /** What in the CRD says so, or why nothing does. */
  readonly reason: string;
}

const readyConditions = ['Ready', 'Available', 'Healthy', 'AllReplicasReady', 'Programmed'];
const readyPhases = ['ready', 'healthy', 'available', 'running', 'active'];

const fieldOf = (schema: Schema | undefined, key: string): Schema | undefined => own(schema?.properties, key);
const rootOf = (version: CrdVersion): Schema | undefined => version.schema?.openAPIV3Schema;

function fromConditions(version: CrdVersion, status: Schema | undefined): InferredHealth | undefined {
  const conditions = fieldOf(status, 'conditions');
  const column = /^\.status\.conditions\[\?\(@\.type ?== ?['"](\w+)['"]\)\]/;
  const defaults = [conditions?.default, valueAt(status?.default, ['conditions'])].flatMap(recordsIn);
  const sources: [string, readonly unknown[]][] = [
    [
      'a printer column shows it',
      (version.additionalPrinterColumns ?? []).map((each) => column.exec(each.jsonPath)?.[1]),
    ],
    ['the types of its conditions list it', enumOf(fieldOf(conditions?.items, 'type') ?? {}) ?? []],
    ['its default status has it', defaults.map(({ type }) => type)],
    [
      'the description of its conditions names it',
      // kubebuilder's scaffold names Available in every new CRD, whatever the operator goes on to set.
      [...(conditions?.description ?? '').matchAll(/["'`](Ready)["'`]/g)].map(([, name]) => name),
    ],
  ];
  for (const [reason, named] of sources) {
    const condition = readyConditions.find((each) => named.includes(each));
    if (condition) return { health: { ready: [{ condition }] }, reason };
  }
  return undefined;
}

function fromPhase(status: Schema | undefined, key: string): InferredHealth | undefined {
  const phases = (enumOf(fieldOf(status, key) ?? {}) ?? []).filter((each) => typeof each === 'string');
  const find = (wanted: string): string[] => phases.filter((phase) => phase.toLowerCase() === wanted);
  const [equals] = readyPhases.flatMap(find);
  // What runs to an end passes through Running, and may do so between two looks.
  if (equals === undefined || phases.some((phase) => /^(succeeded|completed?|finished)$/i.test(phase)))
    return undefined;
  const field = `status.${key}`;
  // Without the generation, an old failure would also fail the change that mends it.
  const failed = fieldOf(status, 'observedGeneration') ? find('failed').map((each) => ({ field, equals: each })) : [];
  return {
    health: { ready: [{ field, equals }], ...(failed.length > 0 && { failed }) },
    reason: 'that is one of its listed values',
  };
}

export function inferHealth(version: CrdVersion): InferredHealth {
  const status = fieldOf(rootOf(version), 'status');
  const found =
    fromConditions(version, status) ?? ['phase', 'state', 'status'].flatMap((key) => fromPhase(status, key) ?? [])[0];
  if (found) return found;
  if (fieldOf(status, 'ready')?.type === 'boolean')
    return { health: { ready: [{ field: 'status.ready', equals: true }] }, reason: 'its status has that flag' };
  if (fieldOf(status, 'conditions')) return { reason: 'the CRD does not say which of its conditions means ready' };
  return { reason: status ? 'nothing in its status plainly means ready' : 'it has no status' };
}

/** Why the resources of a kind are taken to hold data; undefined if they are not. */
export function tryInferData({ spec }: CustomResourceDefinition): string | undefined {
  const fields = spec.versions.flatMap((version) => sortedEntries(fieldOf(rootOf(version), 'spec')?.properties));
  const paths = [
    ...fields.map(([key]) => [key]),
    ...fields.flatMap(([key, field]) => sortedEntries(field.properties).map(([inner]) => [key, inner])),
  ];
  const storage = paths.find((path) => isStorageField(path.at(-1) as string));
  if (storage) return `it has ${formatPath(['spec', ...storage])}`;
  return isDataKind(spec.names.kind) ? 'its name suggests data' : undefined;
}

/** The fields that get the pod rules. */
export function podFieldsOf(version: CrdVersion): string[] {
  function visit(schema: Schema, path: readonly string[]): string[] {
    if (tryFindPodPart(path.at(-1) ?? '', schema)) return [formatPath(path)];
    const element = schema.items ?? schema.additionalProperties;
    if (isRecord(element)) return visit(element, path);
    return sortedEntries(schema.properties).flatMap(([key, field]) =>
      path.length === 0 && key === 'status' ? [] : visit(field, [...path, key]),
    );
  }
  return visit(rootOf(version) ?? {}, []);
}
