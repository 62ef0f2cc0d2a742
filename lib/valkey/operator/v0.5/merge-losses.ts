import type { FieldPath } from '../../../kubernetes/field-path';
import { equalJson, isRecord, type JsonRecord, own, recordsIn } from '../../../kubernetes/json';
import type { Problem } from '../../../kubernetes/problem';
import type { Container } from '../../../kubernetes/types';
import { probeHandlers } from '../../../pod/probe-rules';
import { isZero } from './lossy-merge';

/** For each list of a container that merges, what tells its items apart. */
export const itemNames = new Map<string, (item: JsonRecord) => string>([
  ['env', ({ name }) => String(name)],
  ['volumeMounts', ({ mountPath }) => String(mountPath)],
  ['ports', ({ containerPort, protocol = 'TCP' }) => `${String(containerPort)}/${String(protocol)}`],
]);

const elsewhere = 'or run the cluster without an operator';
const rivals: readonly (readonly string[])[] = [
  probeHandlers,
  ['value', 'valueFrom'],
  ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef', 'fileKeyRef'],
];

/** The operator keeps `key` beside the rest of `wanted`. */
function describeLeftover(wanted: JsonRecord, key: string, path: FieldPath): Problem {
  const rival = rivals.find((group) => group.includes(key))?.find((other) => wanted[other] !== undefined);
  if (rival === undefined) {
    return { path: [...path, key], message: `the operator cannot delete what it sets; leave this in, ${elsewhere}` };
  }
  const action = rivals[0]?.includes(key) ? "swap a probe's handler" : "swap a variable's source";
  return {
    path: [...path, rival],
    message: `the operator cannot ${action}: it would keep its ${key} beside ${rival}, and the pod would be refused; use ${key}, ${elsewhere}`,
  };
}

function byName(field: string, list: unknown): JsonRecord {
  return Object.fromEntries(recordsIn(list).map((item) => [itemNames.get(field)?.(item), item])) as JsonRecord;
}

function compare(wanted: JsonRecord, merged: JsonRecord, path: FieldPath): Problem[] {
  return [...new Set([...Object.keys(wanted), ...Object.keys(merged)])].flatMap((key): Problem[] => {
    const [value, result] = [own(wanted, key), own(merged, key)];
    const here = [...path, key];
    if (equalJson(value, result)) return [];
    if (path.length === 0 && itemNames.has(key)) return compare(byName(key, value), byName(key, result), here);
    if (value === undefined) return [describeLeftover(wanted, key, path)];
    if (Array.isArray(value) && Array.isArray(result) && value.length === result.length) return [];
    if (isZero(value) && result === undefined) return [];
    if (isZero(value)) {
      const fix = value === 0 ? 'use 1 or more' : `leave it out, ${elsewhere}`;
      const message = `the operator drops zero, false and empty values, so its ${JSON.stringify(result)} would stay; ${fix}`;
      return [{ path: here, value, message }];
    }
    if (isRecord(value) && (isRecord(result) || Object.keys(value).length === 0)) {
      return compare(value, isRecord(result) ? result : {}, here);
    }
    return [{ path: here, message: `the operator's merge would lose this; remove it, ${elsewhere}` }];
  });
}

/** Where the operator's merge gives another container than the one asked for, and why. Paths start at the container. */
export function findMergeLosses(wanted: Container, merged: Container): Problem[] {
  const numbers = (wanted.ports ?? []).map(({ containerPort }) => containerPort);
  const repeated = numbers.find((number, index) => numbers.indexOf(number) < index);
  if (repeated === undefined) return compare({ ...wanted }, { ...merged }, []);
  const message = `the operator merges ports by number alone, so one protocol of ${repeated} would overwrite the other; use another number`;
  return [{ path: ['ports'], message }, ...compare({ ...wanted, ports: [] }, { ...merged, ports: [] }, [])];
}
