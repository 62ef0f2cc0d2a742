import { valueAt } from '../kubernetes/field-path';
import { equalJson, isRecord } from '../kubernetes/json';
import { describeObject, type KubernetesObject } from '../kubernetes/object';
import { tryFindPodTemplate } from '../kubernetes/pod-template';
import { isRolling } from './disruptions';

// A container gets its variables and its subPath files once, when it starts. All objects are in canonical form.

/** One object's key that a container reads only at its start; without a key, it reads them all. */
interface Reading {
  readonly kind: string;
  readonly name: unknown;
  readonly key?: unknown;
}

const items = (parent: unknown, key: string): unknown[] => [valueAt(parent, [key]) ?? []].flat();
const at = (value: unknown, path: string): unknown => valueAt(value, path.split('.'));

function subPathReadings(mount: unknown, volumes: readonly unknown[]): Reading[] {
  const subPath = at(mount, 'subPath');
  const volume = subPath && volumes.find((each) => at(each, 'name') === at(mount, 'name'));
  return [volume, ...items(at(volume, 'projected'), 'sources')].flatMap((holder) =>
    Object.entries({ ConfigMap: at(holder, 'configMap'), Secret: at(holder, 'secret') }).map(([kind, source]) => ({
      kind,
      name: at(source, 'name') ?? at(source, 'secretName'),
      key:
        at(
          items(source, 'items').find((each) => at(each, 'path') === subPath),
          'key',
        ) ?? subPath,
    })),
  );
}

function readingsOf(workload: KubernetesObject): Reading[] {
  const spec = tryFindPodTemplate(workload)?.template.spec;
  const reading = (kind: string, source: unknown): Reading => ({
    kind,
    name: at(source, 'name'),
    key: at(source, 'key'),
  });
  return [...items(spec, 'initContainers'), ...items(spec, 'containers')].flatMap((container) => [
    ...items(container, 'env').flatMap((each) => [
      reading('ConfigMap', at(each, 'valueFrom.configMapKeyRef')),
      reading('Secret', at(each, 'valueFrom.secretKeyRef')),
    ]),
    ...items(container, 'envFrom').flatMap((each) => [
      reading('ConfigMap', at(each, 'configMapRef')),
      reading('Secret', at(each, 'secretRef')),
    ]),
    ...items(container, 'volumeMounts').flatMap((each) => subPathReadings(each, items(spec, 'volumes'))),
  ]);
}

/** Stakater's Reloader and Wave restart a workload that has one of their annotations. */
const isReloaded = ({ metadata }: KubernetesObject): boolean =>
  Object.keys(metadata?.annotations ?? {}).some((key) => /(reloader\.stakater\.com|wave\.pusher\.com)\//.test(key));

/** Which of the workloads, none of which restarts, go on with what a ConfigMap or a Secret held before. */
export function staleReaders(
  before: KubernetesObject,
  after: KubernetesObject,
  workloads: readonly KubernetesObject[],
): string[] {
  const contentOf = ({ data, binaryData }: KubernetesObject, key: unknown): unknown => {
    const content = { ...(isRecord(data) && data), ...(isRecord(binaryData) && binaryData) };
    return key === undefined ? content : valueAt(content, [String(key)]);
  };
  const isStale = ({ kind, name, key }: Reading): boolean =>
    kind === after.kind && name === after.metadata?.name && !equalJson(contentOf(before, key), contentOf(after, key));
  return workloads
    .filter((each) => each.metadata?.namespace === after.metadata?.namespace && isRolling(each) && !isReloaded(each))
    .filter((each) => readingsOf(each).some(isStale))
    .map(
      (each) =>
        `the pods of ${describeObject(each)} read it only when they start, and nothing restarts them; restart them, or put a digest of it in their template`,
    );
}
