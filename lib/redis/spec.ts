import type { FieldPath } from '../kubernetes/field-path';
import { isRecord, itemsOf, type JsonRecord, recordOf } from '../kubernetes/json';
import { mendedMerge } from '../pod/mended-merge';
import { defaultIds } from '../pod/platform';
import { nameOf, type NameOrResource } from '../pod/references';
import { restrictedContainerSecurity, restrictedPodSecurity } from '../pod/security';
import { wholeNumber } from '../props/checks';
import { passwordSecretOf, type StoreAuth } from '../store/props';
import type { Draft } from './draft';
import { ifRecord, pick } from './loose';
import { release } from './release';

// From props to the parts of a spec that several kinds share.

export const podKeys = ['affinity', 'nodeSelector', 'tolerations', 'securityContext', 'terminationGracePeriodSeconds'];
export const groupKeys = [...podKeys, 'topologySpreadConstraints', 'pdb'];

// The images write their configuration into /etc/redis as they start.
const { readOnlyRootFilesystem: _, ...writableContainerSecurity } = restrictedContainerSecurity;

export function containerSecurity(draft: Draft, owner: FieldPath, base: object = writableContainerSecurity): unknown {
  const path = [...owner, 'securityContext'];
  const given = draft.at(...path);
  return given === undefined ? base : mendedMerge('core.v1.SecurityContext', base, given, path, draft.problems);
}

export function podSecurity(draft: Draft, owner: FieldPath): unknown {
  const path = [...owner, 'podSecurityContext'];
  const given = draft.at(...path);
  const ids = defaultIds(draft.platform, { runAsUser: release.userId, fsGroup: release.userId });
  const base = { ...restrictedPodSecurity, ...ids };
  return given === undefined ? base : mendedMerge('core.v1.PodSecurityContext', base, given, path, draft.problems);
}

function tls(given: unknown): JsonRecord | undefined {
  if (!isRecord(given)) return undefined;
  // The images do not start on TLS without an authority, and the operator names none unless the spec does.
  const ca = given.ca === false ? undefined : (given.ca ?? 'ca.crt');
  const secret = {
    secretName: nameOf(given.secretName as NameOrResource),
    ...pick(given, 'items', 'defaultMode', 'optional'),
  };
  return { ...pick({ ...given, ca }, 'ca', 'cert', 'key'), secret };
}

function env(draft: Draft, ca: unknown): unknown {
  const given = draft.props.env ?? [];
  if (!Array.isArray(given)) return given;
  // The operator renamed this variable in v0.24.0, and images from before then read only the old name.
  const oldName = 'REDIS_TLS_CA_KEY';
  const needsOldName = ca !== undefined && !given.some((variable) => recordOf(variable).name === oldName);
  const all = needsOldName ? [...given, { name: oldName, value: `/tls/${ca}` }] : given;
  return all.length > 0 ? all : undefined;
}

function exporter(draft: Draft): JsonRecord | undefined {
  const given = draft.props.exporter ?? false;
  if (given === false) return undefined;
  const fields = recordOf(given);
  return {
    ...fields,
    enabled: fields.enabled ?? true,
    image: fields.image ?? release.exporterImage,
    securityContext: containerSecurity(draft, ['exporter'], restrictedContainerSecurity),
  };
}

/** The operator ignores an init container or a budget that does not say `enabled`. */
function enabledByDefault(value: unknown): unknown {
  return ifRecord(value, (fields) => ({ ...fields, enabled: fields.enabled ?? true }));
}

function secured(draft: Draft, path: FieldPath): unknown {
  return ifRecord(draft.at(...path), (fields) => ({ ...fields, securityContext: containerSecurity(draft, path) }));
}

export function commonSpec(draft: Draft, defaultImage: string): JsonRecord {
  const { props } = draft;
  const TLS = tls(props.tls);
  const config = {
    image: props.image ?? defaultImage,
    resources: props.resources,
    redisSecret: passwordSecretOf(props.auth as StoreAuth),
  };
  return {
    kubernetesConfig: ifRecord(props.kubernetesConfig ?? {}, (given) => ({ ...given, ...config })),
    TLS,
    env: env(draft, TLS?.ca),
    ...pick(props, 'hostPort', 'priorityClassName'),
    serviceAccountName: nameOf(props.serviceAccountName as NameOrResource | undefined),
    podSecurityContext: podSecurity(draft, []),
    redisExporter: exporter(draft),
    initContainer: enabledByDefault(secured(draft, ['initContainer'])),
    sidecars: Array.isArray(props.sidecars)
      ? itemsOf(props.sidecars).map((_sidecar, index) => secured(draft, ['sidecars', index]))
      : props.sidecars,
  };
}

/** The fields of one StatefulSet, from the props at `owner`. */
export function podSpec(draft: Draft, owner: FieldPath, keys: readonly string[]): JsonRecord {
  const given = pick(recordOf(draft.at(...owner)), ...keys);
  if (draft.at(...owner, 'pdb', 'maxUnavailable') !== undefined) {
    draft.refuseIfSet([...owner, 'pdb', 'minAvailable'], 'the operator ignores it beside maxUnavailable; keep one');
  }
  for (const bound of ['minAvailable', 'maxUnavailable']) {
    draft.check([...owner, 'pdb', bound], wholeNumber(0));
  }
  return { ...given, securityContext: containerSecurity(draft, owner), pdb: enabledByDefault(given.pdb) };
}

export function claimTemplate(size: unknown, storageClassName: unknown): JsonRecord {
  return { spec: { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: { storage: size } } } };
}

function claimFromPersistence(draft: Draft): JsonRecord | undefined {
  const { persistence } = draft.props;
  if (!isRecord(persistence)) return undefined;
  draft.refuseIfSet(['storage', 'volumeClaimTemplate'], 'persistence stands for it; keep one of the two');
  return claimTemplate(persistence.size, persistence.storageClassName);
}

export function dataSpec(draft: Draft): JsonRecord {
  const { acl, storage } = draft.props;
  if (isRecord(acl) && (acl.secret == null) === (acl.persistentVolumeClaim == null)) {
    draft.problems.push({ path: ['acl'], message: 'give exactly one of secret and persistentVolumeClaim' });
  }
  const volumeClaimTemplate = claimFromPersistence(draft) ?? draft.at('storage', 'volumeClaimTemplate');
  const withClaim = (given: JsonRecord): JsonRecord => ({
    ...given,
    volumeClaimTemplate,
    // The operator's own default deletes the data with the resource.
    keepAfterDelete: given.keepAfterDelete ?? true,
  });
  return {
    ...pick(draft.props, 'acl', 'redisConfig'),
    storage: volumeClaimTemplate ? ifRecord(storage ?? {}, withClaim) : storage,
  };
}
