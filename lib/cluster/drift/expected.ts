import { type FieldPath, valueAt } from '../../kubernetes/field-path';
import { append } from '../../kubernetes/json';
import { groupKindOf, groupOf, type KubernetesObject } from '../../kubernetes/object';
import { type Api, fieldManager, reference } from '../api/api';
import { ignoring } from '../api/api-error';
import type { Manager } from '../api/managed-fields';

// The fields that others are meant to set.

/** The server records only a name, and a controller's is usually that of its program. */
export function isController({ manager = '' }: Manager, live: KubernetesObject): boolean {
  if (manager.startsWith('kubectl')) return false;
  const writesStatus = live.metadata?.managedFields?.some(
    (each) => each.manager === manager && each.subresource === 'status',
  );
  return (
    writesStatus || /controller|operator|manager|injector|scheduler|kubelet|kube-apiserver|provisioner/i.test(manager)
  );
}

/** A mapping in which each key may have a manager of its own. */
export function hasKeysOfMany(path: FieldPath): boolean {
  return /^(labels|annotations|data|binaryData)$/.test(String(path.at(-1)));
}

/** Bookkeeping, such as the time of a `kubectl rollout restart`, and finalizers. */
export function isBookkeeping(path: FieldPath): boolean {
  if (path.at(-2) === 'annotations')
    return /^(kubectl\.kubernetes\.io\/|opsynth\.dev\/(app|keep|run)$)/.test(String(path.at(-1)));
  return (
    path[0] === 'status' ||
    (path[0] === 'metadata' && path.length > 1 && path[1] !== 'labels' && path[1] !== 'annotations')
  );
}

/** Tells whether a HorizontalPodAutoscaler scales a live object. It asks the server once for each namespace. */
export function autoscalerFinder(
  api: Api,
  program: readonly KubernetesObject[],
): (live: KubernetesObject) => Promise<boolean> {
  const declared = new Map<string | undefined, KubernetesObject[]>();
  for (const object of program)
    if (groupKindOf(object) === 'autoscaling/HorizontalPodAutoscaler')
      append(declared, object.metadata?.namespace, object);
  const listed = new Map<string | undefined, Promise<KubernetesObject[] | undefined>>();
  return async (live) => {
    const { namespace, name } = live.metadata ?? {};
    const collection = reference('autoscaling/v2', 'HorizontalPodAutoscaler', namespace);
    if (!listed.has(namespace)) listed.set(namespace, api.list<KubernetesObject>(collection).catch(ignoring(403, 404)));
    return ((await listed.get(namespace)) ?? declared.get(namespace) ?? []).some((autoscaler) => {
      const target = valueAt(autoscaler, ['spec', 'scaleTargetRef']) as Partial<Record<string, string>>;
      return (
        target.name === name &&
        target.kind === live.kind &&
        groupOf(target.apiVersion ?? live.apiVersion) === groupOf(live.apiVersion)
      );
    });
  };
}

// A certificate is longer than this, and the placeholders that manifests hold are shorter.
const maxPlaceholderLength = 200;

/** Whether a field that differs from the folder is one that the folder leaves to others. */
export async function isLeftToOthers(
  { path, before }: { readonly path: FieldPath; readonly before: unknown },
  managers: readonly Manager[],
  wanted: KubernetesObject,
  live: KubernetesObject,
  hasAutoscaler: (live: KubernetesObject) => Promise<boolean>,
): Promise<boolean> {
  const byController = managers.some((manager) => isController(manager, live));
  if (path.at(-1) === 'caBundle') return byController || String(before ?? '').length < maxPlaceholderLength;
  if (path[0] === 'rules' && wanted.aggregationRule) return true;
  if (path.join('.') !== 'spec.replicas') return isBookkeeping(path);
  // A new count in the folder is still to be deployed.
  if (managers.length > 0 && managers.every(({ manager }) => manager === fieldManager)) return false;
  const isScaled = byController && managers.some(({ subresource }) => subresource === 'scale');
  return valueAt(wanted, path) === undefined || isScaled || hasAutoscaler(live);
}
