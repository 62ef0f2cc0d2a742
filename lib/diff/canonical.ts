import { equalJson, isRecord, type JsonRecord, own, setOwn } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import { parseQuantity } from '../kubernetes/quantity';
import { dereference, kubernetesApi, type Schema, tryFindKind } from '../kubernetes/schema';

const readable = { defaultMode: 0o644 };
const oneDevice = { allocationMode: 'ExactCount', count: 1 };

/** Defaults that the server's code fills in and its schema does not show, where a change is refused or restarts pods. */
const serverDefaults: Readonly<Record<string, JsonRecord>> = {
  'apps.v1.StatefulSetSpec': { podManagementPolicy: 'OrderedReady', revisionHistoryLimit: 10 },
  'batch.v1.JobSpec': { completionMode: 'NonIndexed', parallelism: 1, suspend: false },
  'core.v1.ConfigMapVolumeSource': readable,
  'core.v1.Container': { terminationMessagePath: '/dev/termination-log', terminationMessagePolicy: 'File' },
  'core.v1.DownwardAPIVolumeSource': readable,
  'core.v1.HTTPGetAction': { path: '/', scheme: 'HTTP' },
  'core.v1.ObjectFieldSelector': { apiVersion: 'v1' },
  'core.v1.PersistentVolumeClaim': { apiVersion: 'v1', kind: 'PersistentVolumeClaim', status: { phase: 'Pending' } },
  'core.v1.PersistentVolumeClaimSpec': { volumeMode: 'Filesystem' },
  'core.v1.PersistentVolumeSpec': { volumeMode: 'Filesystem' },
  'core.v1.PodSpec': {
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    securityContext: {},
    terminationGracePeriodSeconds: 30,
  },
  'core.v1.Probe': { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  'core.v1.ProjectedVolumeSource': readable,
  'core.v1.Secret': { type: 'Opaque' },
  'core.v1.SecretVolumeSource': readable,
  'core.v1.ServiceAccountTokenProjection': { expirationSeconds: 3600 },
  'core.v1.ServiceSpec': { type: 'ClusterIP' },
  'core.v1.Volume': { emptyDir: {} },
  'rbac.v1.RoleRef': { apiGroup: 'rbac.authorization.k8s.io' },
  'resource.v1.DeviceSubRequest': oneDevice,
  'resource.v1.ExactDeviceRequest': oneDevice,
  'scheduling.v1.PriorityClass': { preemptionPolicy: 'PreemptLowerPriority' },
  'storage.v1.CSIDriverSpec': { attachRequired: true, volumeLifecycleModes: ['Persistent'] },
  'storage.v1.StorageClass': { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' },
};

// Go cannot tell these from absent when they are 0 or false.
const plainValueFields =
  /^(host(Network|PID|IPC|Port)|readOnly|stdin|stdinOnce|tty|(initialDelay|timeout|period)Seconds|(success|failure)Threshold)$/;

export function defaultPullPolicy(image: unknown): string {
  return /(:latest|^(.*\/)?[^/:@]*)$/.test(String(image)) ? 'Always' : 'IfNotPresent';
}

function isUnset(key: string, value: unknown, field: Schema): boolean {
  if (value == null || (Array.isArray(value) && value.length === 0)) return true;
  // An empty storage class asks for none, where an absent one asks for the default.
  if (value === '') return key !== 'storageClassName';
  if (value === 0 || value === false) return plainValueFields.test(key);
  return field.additionalProperties !== undefined && equalJson(value, {});
}

function canonical(value: unknown, field: Schema): unknown {
  if (field.$ref === 'api.resource.Quantity') return `${parseQuantity(value) ?? String(value)}n`;
  const { items, properties, additionalProperties } = dereference(kubernetesApi(), field);
  if (Array.isArray(value)) return value.map((item) => canonical(item, items ?? {}));
  if (!isRecord(value)) return value;
  const defaults = { ...own(serverDefaults, field.$ref ?? ''), imagePullPolicy: defaultPullPolicy(value.image) };
  const result: JsonRecord = {};
  for (const [key, given] of Object.entries(value)) {
    const child = own(properties, key);
    const stored = canonical(given, child ?? (isRecord(additionalProperties) ? additionalProperties : {}));
    if (child && (isUnset(key, stored, child) || equalJson(stored, own<unknown>(defaults, key) ?? child.default)))
      continue;
    setOwn(result, key, stored);
  }
  return result;
}

/** The server stores `stringData` as `data`. */
function withEncodedData({ stringData, ...secret }: KubernetesObject): KubernetesObject {
  const encoded = Object.entries(stringData ?? {}).map(([key, text]) => [
    key,
    Buffer.from(String(text)).toString('base64'),
  ]);
  return { ...secret, data: { ...(secret.data as object), ...(Object.fromEntries(encoded) as object) } };
}

/** A built-in object without what it says in vain, so that two forms which the server stores alike are equal. */
export function canonicalForm(object: KubernetesObject): KubernetesObject {
  const { apiVersion, kind } = object;
  const definition = tryFindKind(kubernetesApi(), apiVersion, kind)?.definition;
  if (definition === undefined) return object;
  const whole = definition === 'core.v1.Secret' ? withEncodedData(object) : object;
  return { ...(canonical(whole, { $ref: definition }) as JsonRecord), apiVersion, kind };
}
