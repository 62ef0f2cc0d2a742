import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { own } from './json';
import {
  defaultKubernetesVersion,
  isNewerThanKnown,
  type KubernetesVersion,
  newestKubernetesVersion,
} from './versions';

/** A CEL rule of a CRD's schema. */
export interface ValidationRule {
  readonly rule: string;
  readonly message?: string;
  readonly messageExpression?: string;
  readonly reason?: string;
  readonly fieldPath?: string;
  readonly optionalOldSelf?: boolean;
}

/** OpenAPI v3 as Kubernetes uses it, for built-in kinds and CRDs alike. Only built-in kinds have `$ref`. */
export interface Schema {
  readonly $ref?: string;
  readonly type?: string;
  readonly format?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly nullable?: boolean;
  readonly enum?: readonly unknown[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: boolean;
  readonly exclusiveMaximum?: boolean;
  readonly multipleOf?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: string;
  readonly items?: Schema;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems?: boolean;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly required?: readonly string[];
  readonly minProperties?: number;
  readonly maxProperties?: number;
  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly not?: Schema;
  readonly 'x-kubernetes-embedded-resource'?: boolean;
  readonly 'x-kubernetes-int-or-string'?: boolean;
  readonly 'x-kubernetes-list-map-keys'?: readonly string[];
  readonly 'x-kubernetes-list-type'?: string;
  readonly 'x-kubernetes-map-type'?: string;
  readonly 'x-kubernetes-patch-merge-key'?: string;
  readonly 'x-kubernetes-patch-strategy'?: string;
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean;
  readonly 'x-kubernetes-validations'?: readonly ValidationRule[];
}

export interface KindDescription {
  /** Its key in `definitions`, such as `apps.v1.Deployment`. */
  readonly definition: string;
  readonly plural: string;
  readonly namespaced: boolean;
}

/** What one version of Kubernetes serves. */
export interface ApiDescription {
  /** By `apiVersion/kind`, such as `apps/v1/Deployment`. */
  readonly kinds: Readonly<Record<string, KindDescription>>;
  /** By the name that a `$ref` holds, such as `core.v1.Container`. */
  readonly definitions: Readonly<Record<string, Schema>>;
}

/** A file of `imports/kubernetes`. With a `base`, it holds only what differs from that version. */
export interface StoredApi extends ApiDescription {
  readonly base?: KubernetesVersion;
  /** The kinds and definitions of the base that this version lacks. */
  readonly without?: readonly string[];
}

/** Without a prototype, V8 makes it a hash table at once, and no hidden class for each of its hundreds of keys. */
function joined<T>(base: Readonly<Record<string, T>>, changed: Readonly<Record<string, T>>): Record<string, T> {
  return Object.assign(Object.create(null) as Record<string, T>, base, changed);
}

export function expandApi({ base, without, kinds, definitions }: StoredApi): ApiDescription {
  if (base === undefined) return { kinds, definitions };
  const other = kubernetesApi(base);
  const api = { kinds: joined(other.kinds, kinds), definitions: joined(other.definitions, definitions) };
  for (const name of without ?? []) for (const section of Object.values(api)) Reflect.deleteProperty(section, name);
  return api;
}

const loaded = new Map<KubernetesVersion, ApiDescription>();

function read(version: KubernetesVersion): ApiDescription {
  const file = join(__dirname, `../../imports/kubernetes/${version}.json`);
  return expandApi(JSON.parse(readFileSync(file, 'utf8')) as StoredApi);
}

/** Read from disk on first use. */
export function kubernetesApi(version: KubernetesVersion = defaultKubernetesVersion): ApiDescription {
  let api = loaded.get(version);
  if (!api) {
    api = isNewerThanKnown(version) ? kubernetesApi(newestKubernetesVersion) : read(version);
    loaded.set(version, api);
  }
  return api;
}

export function tryFindKind(api: ApiDescription, apiVersion: string, kind: string): KindDescription | undefined {
  return own(api.kinds, `${apiVersion}/${kind}`);
}

export function findDefinition(api: ApiDescription, name: string): Schema {
  const definition = own(api.definitions, name);
  if (!definition) throw new Error(`Kubernetes has no type named ${name}`);
  return definition;
}

/** Follows a `$ref`. Keywords beside the reference, such as a patch strategy, stay on the schema given. */
export function dereference(api: ApiDescription, schema: Schema): Schema {
  return schema.$ref === undefined ? schema : findDefinition(api, schema.$ref);
}
