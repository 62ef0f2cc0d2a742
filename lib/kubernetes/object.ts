import { valueAt } from './field-path';
import { isRecord } from './json';
import type { ObjectMeta } from './types';

/** Any Kubernetes object as plain data. */
export interface KubernetesObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata?: ObjectMeta;
  readonly [field: string]: unknown;
}

export function isKubernetesObject(value: unknown): value is KubernetesObject {
  return isRecord(value) && typeof value.apiVersion === 'string' && typeof value.kind === 'string';
}

/** `apps` for `apps/v1`, and the empty string for the core group. */
export function groupOf(apiVersion: string): string {
  const slash = apiVersion.indexOf('/');
  return slash < 0 ? '' : apiVersion.slice(0, slash);
}

// The result is the key of most lookups, and a text that is made anew must be hashed anew.
const recentKinds = new Map<string, readonly [apiVersion: string, groupKind: string]>();

/** `apps/Deployment` or `/Service`: a kind, whatever its version. */
export function groupKindOf({ apiVersion, kind }: Pick<KubernetesObject, 'apiVersion' | 'kind'>): string {
  let recent = recentKinds.get(kind);
  if (recent?.[0] !== apiVersion) {
    if (recentKinds.size > 2000) recentKinds.clear();
    recentKinds.set(kind, (recent = [apiVersion, `${groupOf(apiVersion)}/${kind}`]));
  }
  return recent[1];
}

/** Equal for two objects exactly when a cluster would store them as one. */
export function identityOf(object: KubernetesObject): string {
  return `${groupKindOf(object)}/${object.metadata?.namespace ?? ''}/${object.metadata?.name ?? ''}`;
}

/** `Deployment shop/web`, for messages. */
export function describeObject(object: KubernetesObject): string {
  const { name, generateName, namespace } = object.metadata ?? {};
  return `${object.kind} ${namespace ? `${namespace}/` : ''}${name ?? generateName ?? '(no name)'}`;
}

/** `helm template` prints every hook, also those that test a release or clean up after its removal. */
export function isHookForLater(object: KubernetesObject): boolean {
  const hooks = valueAt(object, ['metadata', 'annotations', 'helm.sh/hook']);
  return typeof hooks === 'string' && !/install|upgrade/.test(hooks);
}

/** The object with more annotations; those given as undefined are left as they are. */
export function annotate(
  object: KubernetesObject,
  annotations: Readonly<Record<string, string | undefined>>,
): KubernetesObject {
  const added = Object.entries(annotations).filter((entry): entry is [string, string] => entry[1] !== undefined);
  if (added.length === 0) return object;
  return {
    ...object,
    metadata: { ...object.metadata, annotations: { ...object.metadata?.annotations, ...Object.fromEntries(added) } },
  };
}
