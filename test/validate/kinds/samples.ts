import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { isRecord } from '../../../lib/kubernetes/json';
import type { KubernetesObject } from '../../../lib/kubernetes/object';
import {
  type ApiDescription,
  dereference,
  kubernetesApi,
  type Schema,
  tryFindKind,
} from '../../../lib/kubernetes/schema';
import type { KubernetesVersion } from '../../../lib/kubernetes/versions';

function withoutNewerFields(value: unknown, schema: Schema, api: ApiDescription): unknown {
  const { items, properties } = dereference(api, schema);
  if (Array.isArray(value) && items) return value.map((item) => withoutNewerFields(item, items, api));
  if (!isRecord(value) || !properties) return value;
  const known = Object.entries(properties).filter(([key]) => key in value);
  return Object.fromEntries(known.map(([key, property]) => [key, withoutNewerFields(value[key], property, api)]));
}

/** Rich objects of every kind that can be applied, which the given version of Kubernetes accepts. */
export function samples(version: KubernetesVersion = '1.34') {
  const api = kubernetesApi(version);
  const folder = join(__dirname, 'samples');
  return readdirSync(folder)
    .sort()
    .flatMap((file) => parseAllDocuments(readFileSync(join(folder, file), 'utf8')))
    .map((document) => document.toJS())
    .filter((object) => (object.metadata.annotations?.['example.com/since'] ?? version) <= version)
    .flatMap((object) => {
      const kind = tryFindKind(api, object.apiVersion, object.kind);
      return kind ? [withoutNewerFields(object, { $ref: kind.definition }, api) as KubernetesObject] : [];
    });
}
