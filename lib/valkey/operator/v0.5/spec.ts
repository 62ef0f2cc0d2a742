import { valueAt, withValueAt } from '../../../kubernetes/field-path';
import { copyJson, isRecord } from '../../../kubernetes/json';
import type {
  Container,
  LocalObjectReference,
  PodSecurityContext,
  ResourceRequirements,
} from '../../../kubernetes/types';
import type { Platform } from '../../../pod/platform';
import { nameOf } from '../../../pod/references';
import type { SharedValkeyProps, ValkeyExporter, ValkeyPersistence, ValkeyScheduling } from '../../props';
import { configOf, exporterOf, pullSecretsOf } from '../../settings';
import { usersWithDefault, type ValkeyUser } from '../../users';
import type { ValkeyRelease } from '../model';
import { topologyKeys } from './facts';
import { containerSecurity, podSecurity } from '../security';

/** The spec of the ValkeyCluster resource. */
export interface ClusterSpec {
  readonly shards: number;
  readonly replicas?: number;
  readonly image?: string;
  readonly imagePullSecrets?: readonly LocalObjectReference[];
  readonly workloadType?: 'StatefulSet' | 'Deployment';
  readonly resources?: ResourceRequirements;
  readonly persistence?: ValkeyPersistence;
  readonly config?: Readonly<Record<string, string>>;
  readonly users?: readonly ValkeyUser[];
  readonly networking?: { readonly tls: { readonly certificate: { readonly secretName: string } } };
  readonly exporter: ValkeyExporter;
  readonly scheduling: ValkeyScheduling;
  readonly podDisruptionBudget?: SharedValkeyProps['podDisruptionBudget'];
  readonly podSecurityContext: PodSecurityContext;
  readonly terminationGracePeriodSeconds?: number;
  readonly containers?: readonly Container[];
}

const tlsPath = ['networking', 'tls'];

/** The spec as a release's CRD has it. */
export function writeSpec(spec: ClusterSpec, { tlsSecretPath }: ValkeyRelease): unknown {
  const secretName = spec.networking?.tls.certificate.secretName;
  return secretName === undefined ? spec : withValueAt(spec, tlsPath, withValueAt({}, tlsSecretPath, secretName));
}

/** The reverse of `writeSpec`. */
export function readSpec(written: unknown, { tlsSecretPath }: ValkeyRelease): ClusterSpec {
  const secretName = valueAt(written, [...tlsPath, ...tlsSecretPath]);
  return (
    secretName === undefined ? written : withValueAt(written, tlsPath, { certificate: { secretName } })
  ) as ClusterSpec;
}

/** A CRD takes `1` and `'0.5'` for a quantity, but not `0.5`. */
export function withTextFractions(resources: ResourceRequirements | undefined): ResourceRequirements | undefined {
  if (!isRecord(resources)) return resources;
  const asText = ([name, amount]: [string, unknown]): [string, unknown] => [
    name,
    typeof amount === 'number' && !Number.isInteger(amount) ? String(amount) : amount,
  ];
  return Object.fromEntries(
    Object.entries(resources).map(([key, amounts]) => [
      key,
      isRecord(amounts) ? Object.fromEntries(Object.entries(amounts).map(asText)) : amounts,
    ]),
  );
}

/**
 * The operator spreads nothing unless asked, so a shard could lose all of its members with one node. This is set even
 * with no replicas, or else adding the first would restart primaries that have no copy yet.
 */
function schedulingOf({ scheduling = {} }: SharedValkeyProps): ValkeyScheduling {
  const apart = { spread: { shard: { mode: 'Preferred' } } } as const;
  const isFree = (level: 'node' | 'zone'): boolean =>
    Object.values(scheduling[level] ?? {}).every((value) => value === undefined) &&
    !scheduling.topologySpreadConstraints?.some(({ topologyKey }) => topologyKey === topologyKeys[level]);
  return { ...scheduling, ...(isFree('node') && { node: apart }), ...(isFree('zone') && { zone: apart }) };
}

function withSecretName({ passwordSecret, ...user }: ValkeyUser): ValkeyUser {
  if (!passwordSecret) return user;
  const { name, keys } = passwordSecret;
  return { ...user, passwordSecret: { name: name === undefined ? undefined : nameOf(name), keys } };
}

/** All of the spec but `containers`, which depend on the pod that the rest gives. */
export function specOf(props: SharedValkeyProps, platform: Platform): ClusterSpec {
  const { persistence, tls } = props;
  const exporter = exporterOf(props);
  const users = usersWithDefault(props.auth, props.users).map(withSecretName);
  // Without the append-only file a volume would hold only the last snapshot.
  const config = { ...(persistence && { appendonly: 'yes' }), ...configOf(props) };
  return copyJson({
    shards: props.shards,
    replicas: props.replicas,
    image: props.image,
    imagePullSecrets: pullSecretsOf(props),
    workloadType: props.workloadType,
    resources: withTextFractions(props.resources),
    // The CRD's rule against shrinking cannot read a size that is a number.
    persistence: persistence ? { ...persistence, size: String(persistence.size) } : undefined,
    config: Object.keys(config).length > 0 ? config : undefined,
    users: users.length > 0 ? users : undefined,
    networking: tls && { tls: { certificate: { secretName: nameOf(tls.secretName) } } },
    // `enabled` is always written, since the operator takes any other field without it to mean off.
    exporter: exporter
      ? {
          ...exporter,
          enabled: true,
          resources: withTextFractions(exporter.resources),
          securityContext: containerSecurity(exporter.securityContext),
        }
      : { enabled: false },
    scheduling: schedulingOf(props),
    podDisruptionBudget: props.podDisruptionBudget,
    podSecurityContext: podSecurity(platform, props.podSecurityContext),
    terminationGracePeriodSeconds: props.terminationGracePeriodSeconds,
  });
}
