import { isRecord, type JsonRecord } from '../../kubernetes/json';
import { dnsSubdomain, labelValue, qualifiedName } from '../../kubernetes/names';
import type { Problem } from '../../kubernetes/problem';
import {
  type Check,
  flag,
  fragment,
  listOf,
  mapOf,
  named,
  objectOf,
  oneOf,
  text,
  wholeNumber,
} from '../../props/checks';
import { checkKnownKeys } from '../../props/value-checks';
import { checkBackup } from '../backup/checks';
import { isOperatorReference } from '../operator/reference';
import { sharedKeys, type SharedValkeyProps, type ValkeyClusterProps } from '../props';
import { workloadOnlyKeys } from '../server/props';
import { checkConfig } from './config';
import { checkServerImage, imageReference } from './image';
import { secretName, storageClassName, volumeSize } from './shapes';
import { authChoices, checkAuth, checkDefaultUser, checkUsers } from './users';

const hashSlots = 16384;

const labels = mapOf(named(qualifiedName), named(labelValue));
const mode = objectOf({ mode: oneOf('Disabled', 'Preferred', 'Required') });
const spread = objectOf({ shard: mode, primaries: mode, pods: mode });

const exporter = objectOf({
  enabled: flag,
  image: imageReference,
  args: listOf(text),
  resources: fragment,
  securityContext: fragment,
});

const persistence = objectOf({ size: volumeSize, storageClassName, reclaimPolicy: oneOf('Retain', 'Delete') }, 'size');

// The bundle checks the name and namespace.
const checks: Readonly<Partial<Record<keyof SharedValkeyProps, Check>>> = {
  labels,
  operator: (path, value) =>
    isOperatorReference(value) ? [] : [{ path, message: 'use a ValkeyOperator, or ValkeyOperator.installed()' }],
  shards: wholeNumber(1, hashSlots),
  replicas: wholeNumber(0, 999),
  auth: checkAuth,
  users: checkUsers,
  image: checkServerImage,
  imagePullSecrets: listOf(secretName),
  resources: fragment,
  config: checkConfig,
  persistence: (path, value) => (value === false ? [] : persistence(path, value)),
  exporter: (path, value) => (typeof value === 'boolean' ? [] : exporter(path, value)),
  tls: objectOf({ secretName }, 'secretName'),
  scheduling: objectOf({
    affinity: fragment,
    nodeSelector: labels,
    tolerations: listOf(fragment),
    topologySpreadConstraints: listOf(fragment),
    priorityClassName: named(dnsSubdomain),
    node: objectOf({ spread }),
    zone: objectOf({ spread, pinning: objectOf({ zones: listOf(named(labelValue)) }, 'zones') }),
  }),
  podDisruptionBudget: objectOf({ mode: oneOf('Cluster', 'Disabled') }),
  podSecurityContext: fragment,
  terminationGracePeriodSeconds: wholeNumber(1),
  workloadType: oneOf('StatefulSet', 'Deployment'),
  probes: fragment,
  containers: listOf(fragment),
  backup: checkBackup,
};

const required = {
  shards: { standIn: 1, message: 'this is required; use 3 or more for automatic failover' },
  auth: { standIn: 'none', message: `this is required; ${authChoices}` },
};

/** The mistakes in the props of both modes, and the props without them, so that later checks can add to the report. */
export function checkSharedProps(given: unknown): { props: ValkeyClusterProps; problems: Problem[] } {
  const { networking, ...sound }: JsonRecord = isRecord(given) ? given : {};
  const problems = checkKnownKeys([], sound, [...sharedKeys, ...workloadOnlyKeys]);
  if (networking !== undefined) problems.push({ path: ['networking'], message: 'use tls: { secretName } instead' });
  for (const [key, { message }] of Object.entries(required)) {
    if (sound[key] === undefined) problems.push({ path: [key], message });
  }
  for (const [key, check] of Object.entries(checks)) {
    const found = sound[key] === undefined ? [] : check([key], sound[key]);
    problems.push(...found);
    // A wrong operator still shows which mode is meant.
    if (found.length > 0) sound[key] = key === 'operator' ? {} : undefined;
  }
  const hasAuth = sound.auth !== undefined;
  for (const [key, { standIn }] of Object.entries(required)) sound[key] ??= standIn;
  const props = sound as unknown as ValkeyClusterProps;
  if (hasAuth) problems.push(...checkDefaultUser(props.auth, props.users ?? []));
  return { props, problems };
}
