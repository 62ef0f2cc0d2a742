import type { FieldPath } from '../kubernetes/field-path';
import { isRecord, type JsonRecord } from '../kubernetes/json';
import { dataKey, dnsSubdomain } from '../kubernetes/names';
import { nanosPerUnit, parseQuantity } from '../kubernetes/quantity';
import { checkKnownKeys, checkName } from '../props/value-checks';
import { mendedMerge } from '../pod/mended-merge';
import { type NameOrResource, nameOf } from '../pod/references';
import { restrictedContainerSecurity, restrictedPodSecurity } from '../pod/security';
import type { RedisSecretKey } from './connection';
import type { Draft } from './draft';
import { ifRecord, listOf, pick, recordOf } from './loose';
import { release } from './release';

// From props to the parts of a spec that several kinds share.

export const podKeys = ['affinity', 'nodeSelector', 'tolerations', 'securityContext', 'terminationGracePeriodSeconds'];
export const groupKeys = [...podKeys, 'topologySpreadConstraints', 'pdb'];
export const dataKeys = ['persistence', 'storage', 'acl', 'redisConfig'];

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
  const base = { ...restrictedPodSecurity, runAsUser: release.userId, fsGroup: release.userId };
  return given === undefined ? base : mendedMerge('core.v1.PodSecurityContext', base, given, path, draft.problems);
}

function secretNameAt(draft: Draft, owner: string): string {
  const name = nameOf(draft.at(owner, 'secretName') as NameOrResource | undefined);
  const path = [owner, 'secretName'];
  if (typeof name === 'string' && dnsSubdomain.test(name)) return name;
  // The value is left out, since it may be what the Secret should hold.
  draft.problems.push({ path, message: `give the name of a Secret: ${dnsSubdomain.description}` });
  return 'missing';
}

function passwordSecret(draft: Draft): RedisSecretKey | undefined {
  const { auth } = draft.props;
  if (auth === 'none') return undefined;
  if (!isRecord(auth)) {
    // The value is left out, since it may be the password itself.
    const message =
      "use { secretName } for a Secret with the password, or 'none' to let in anyone who can reach the pods";
    draft.problems.push({ path: ['auth'], message });
    return undefined;
  }
  draft.problems.push(
    ...checkKnownKeys(['auth'], auth, ['secretName', 'key']),
    ...checkName(['auth', 'key'], auth.key, dataKey),
  );
  return { name: secretNameAt(draft, 'auth'), key: (auth.key as string | undefined) ?? 'password' };
}

function tls(draft: Draft): JsonRecord | undefined {
  const given = draft.props.tls;
  if (given === false) return undefined;
  const keys = ['secretName', 'ca', 'cert', 'key', 'items', 'defaultMode', 'optional'];
  draft.problems.push(...checkKnownKeys(['tls'], given, keys));
  if (!isRecord(given)) return undefined;
  // The images do not start on TLS without an authority, and the operator names none unless the spec does.
  const ca = given.ca === false ? undefined : (given.ca ?? 'ca.crt');
  const files = pick({ ...given, ca }, 'ca', 'cert', 'key');
  for (const [key, file] of Object.entries(files)) {
    if (typeof file === 'string' && dataKey.test(file)) continue;
    draft.refuseIfSet(['tls', key], "give a key of the Secret, such as tls.crt, and not the file's path or content");
    files[key] = undefined;
  }
  const secret = { secretName: secretNameAt(draft, 'tls'), ...pick(given, 'items', 'defaultMode', 'optional') };
  return { ...files, secret };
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
  if (given !== true && !isRecord(given)) draft.refuse(['exporter'], 'use true, false or an object');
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
  const TLS = tls(draft);
  draft.checkNumber(['hostPort'], 1, 65535);
  const config = {
    image: props.image ?? defaultImage,
    resources: props.resources,
    redisSecret: passwordSecret(draft),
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
      ? listOf(props.sidecars).map((_sidecar, index) => secured(draft, ['sidecars', index]))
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
    draft.checkNumber([...owner, 'pdb', bound], 0);
  }
  return { ...given, securityContext: containerSecurity(draft, owner), pdb: enabledByDefault(given.pdb) };
}

export function claimTemplate(size: unknown, storageClassName: unknown): JsonRecord {
  return { spec: { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: { storage: size } } } };
}

function claimFromPersistence(draft: Draft): JsonRecord | undefined {
  const { persistence = false } = draft.props;
  if (persistence === false) return undefined;
  draft.problems.push(...checkKnownKeys(['persistence'], persistence, ['size', 'storageClassName']));
  if (!isRecord(persistence)) return undefined;
  draft.refuseIfSet(['storage', 'volumeClaimTemplate'], 'persistence stands for it; keep one of the two');
  // A bare number counts bytes, which is never what was meant.
  if ((parseQuantity(persistence.size) ?? 0n) >= 2n ** 20n * nanosPerUnit) {
    return claimTemplate(persistence.size, persistence.storageClassName);
  }
  draft.refuse(['persistence', 'size'], "use a size of at least 1Mi, such as '1Gi'");
  return undefined;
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
