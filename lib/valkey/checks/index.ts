import { type BundleIdentityProps, identityKeys } from '../../bundle/props';
import { valueAt } from '../../kubernetes/field-path';
import { isRecord } from '../../kubernetes/json';
import { labelValue } from '../../kubernetes/names';
import type { Problem } from '../../kubernetes/problem';
import { checkProps, isWrong, standInName } from '../../props/check-props';
import {
  type Check,
  type Fields,
  flag,
  fragment,
  labels,
  listOf,
  named,
  objectName,
  objectOf,
  oneOf,
  or,
  orFlag,
  passedOn,
  refused,
  text,
  volumeSize,
  wholeNumber,
} from '../../props/checks';
import { checkAuth, requiredAuth, schedulingFields, storageClassName } from '../../store/props';
import { checkBackup } from '../backup/checks';
import { checkMigration } from '../migrate/checks';
import { isOperatorReference, type ValkeyOperatorReference } from '../operator/reference';
import type { SharedValkeyProps, ValkeyClusterProps } from '../props';
import { workloadOnlyFields } from '../server/checks';
import { checkConfig } from './config';
import { checkServerImage, imageReference } from './image';
import { adviseOnUsers, checkDefaultUser, checkUsers, soundUsers } from './users';

const hashSlots = 16384;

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
const checks: Readonly<Record<Exclude<keyof SharedValkeyProps, keyof BundleIdentityProps>, Check>> = {
  labels,
  operator: (path, value) =>
    isOperatorReference(value) ? [] : [{ path, message: 'use a ValkeyOperator, or ValkeyOperator.installed()' }],
  shards: wholeNumber(1, hashSlots),
  replicas: wholeNumber(0, 999),
  auth: checkAuth,
  users: checkUsers,
  image: checkServerImage,
  imagePullSecrets: listOf(objectName),
  resources: fragment,
  config: checkConfig,
  persistence: or(false, persistence),
  exporter: orFlag(exporter),
  tls: objectOf({ secretName: objectName }, 'secretName'),
  scheduling: objectOf({
    ...schedulingFields,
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
  migrateFrom: checkMigration,
};

export const valkeyFields: Fields = {
  ...passedOn(identityKeys),
  ...workloadOnlyFields,
  ...checks,
  networking: refused('use tls: { secretName } instead'),
};

/** What a Job cannot do without. In place of wrong ones, they let the Job's other props be checked in its pod. */
const jobStandIns = {
  backup: { size: '1Gi', claimName: undefined, s3: undefined },
  migrateFrom: { host: 'localhost' },
};

function withStandIns<Props extends object>(sound: Props, given: unknown, fields: Fields): Props {
  const mended = Object.entries(jobStandIns).flatMap(([key, standIn]) => {
    const job = valueAt(given, [key]);
    return isRecord(job) && !(key in sound) ? [[key, { ...job, ...standIn }] as const] : [];
  });
  return mended.length > 0 ? { ...sound, ...checkProps(Object.fromEntries(mended), fields).props } : sound;
}

/** The merge finds the mistakes inside containers, so one that is no object leaves the others in their places. */
function withSoundContainers<Props extends object>(sound: Props, given: unknown): Props {
  const items = valueAt(given, ['containers']);
  if ('containers' in sound || !Array.isArray(items)) return sound;
  const containers = Array.from(items, (each: unknown, index) =>
    isRecord(each) ? each : { name: standInName(index), image: 'stand-in' },
  );
  return { ...sound, containers };
}

/** Checks the props of any Valkey construct, with what `auth` and `users` ask of each other. */
export function checkStoreProps<Props extends Pick<SharedValkeyProps, 'auth' | 'users'>>(
  ...[given, fields, required]: Parameters<typeof checkProps<Props>>
): { props: Props; problems: Problem[] } {
  const { props: checked, problems } = checkProps(given, fields, { ...required, auth: requiredAuth });
  const sound = withSoundContainers(withStandIns(checked, given, fields), given);
  const users = given?.users;
  const props = Array.isArray(users) && isWrong(problems, 'users') ? { ...sound, users: soundUsers(users) } : sound;
  if (!isWrong(problems, 'auth')) problems.push(...checkDefaultUser(props.auth, props.users ?? []));
  return { props, problems: [...problems, ...adviseOnUsers(props.auth, props.users)] };
}

const shards = { standIn: 1, advice: 'use 3 or more for automatic failover' };

/** The mistakes in the props of both modes, and the props without them, so that later checks can add to the report. */
export function checkSharedProps(given: ValkeyClusterProps): { props: ValkeyClusterProps; problems: Problem[] } {
  const { props, problems } = checkStoreProps(given, valkeyFields, { shards });
  // A wrong operator still shows which mode is meant.
  const meant = isWrong(problems, 'operator') && { operator: {} as ValkeyOperatorReference };
  return { props: { ...props, ...meant }, problems };
}
