import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import type { CustomResourceDefinition } from '../../lib/kubernetes/crd';
import { isRecord } from '../../lib/kubernetes/json';

/** Every document of every YAML file in a folder, with its file's name. */
export function readYamlFolder(folder: string) {
  return readdirSync(folder)
    .filter((file) => /\.ya?ml$/.test(file))
    .flatMap((file) =>
      parseAllDocuments(readFileSync(join(folder, file), 'utf8'))
        .map((document) => ({ file, object: document.toJS() }))
        .filter(({ object }) => object !== null),
    );
}

const unorderedLists = new Set(['required', 'enum', 'x-kubernetes-validations']);

/** One entry for each leaf. Under `properties`, keys are field names, so a field named `description` stays. */
function leaves(value: unknown, path: string, key: string, found: Map<string, string>) {
  if (key === 'x-kubernetes-validations' && Array.isArray(value)) {
    for (const { message: _, rule, ...rest } of value) found.set(`${path}[${rule}]`, JSON.stringify(rest));
  } else if (unorderedLists.has(key) && Array.isArray(value)) {
    found.set(path, JSON.stringify([...value].sort()));
  } else if (Array.isArray(value)) {
    value.forEach((item, index) => leaves(item, `${path}[${index}]`, '', found));
  } else if (isRecord(value)) {
    const entries = Object.entries(value).filter(
      ([name, field]) => field !== undefined && (key === 'properties' || name !== 'description'),
    );
    if (entries.length === 0) found.set(path, '{}');
    for (const [name, field] of entries) {
      if (key === 'properties') leaves(field, `${path}.${name}`, '', found);
      else leaves(field, name === 'properties' ? path : `${path}/${name}`, name, found);
    }
  } else found.set(path, JSON.stringify(value));
  return found;
}

/**
 * How two CRDs differ, one line for each keyword; empty if they are the same API. Prose does not count: descriptions
 * and the messages of CEL rules. Nor do annotations, or the order of `required`, `enum` and rules.
 */
export function crdDifferences(ours: CustomResourceDefinition, theirs: CustomResourceDefinition): string[] {
  const [left, right] = [ours, theirs].map(({ metadata, spec }) =>
    leaves({ name: metadata.name, ...spec }, '', '', new Map()),
  ) as [Map<string, string>, Map<string, string>];
  return [...new Set([...left.keys(), ...right.keys()])]
    .filter((path) => left.get(path) !== right.get(path))
    .map((path) => {
      const place = path.replace('/schema/openAPIV3Schema', '');
      return `${place}: ours ${left.get(path) ?? 'absent'}, theirs ${right.get(path) ?? 'absent'}`;
    });
}
