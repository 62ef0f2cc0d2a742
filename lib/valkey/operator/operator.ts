import type { Construct } from 'constructs';
import { operatorInstallKeys, type OperatorInstallProps } from '../../bundle/props';
import { Manifest } from '../../construct/manifest';
import { reportProblems, reportWarning } from '../../construct/problems';
import { OperatorBundle } from '../../import/operator-bundle';
import type { Container } from '../../kubernetes/types';
import { restrictedPodSecurity } from '../../pod/security';
import { checkProps } from '../../props/check-props';
import { passedOn } from '../../props/checks';
import { splitImage } from '../checks/image';
import { clusterHealth, valkeyCrds } from './crds';
import { isOperatorReference, type ValkeyOperatorReference } from './reference';
import { release } from './release';
import { operatorRules } from './rules';

export type ValkeyOperatorProps = OperatorInstallProps;

export interface InstalledValkeyOperatorProps {
  /**
   * The namespaces that it watches. A cluster anywhere else is an error.
   * @default 'all'
   */
  readonly watchNamespaces?: 'all' | readonly string[];
}

const imageUser = 65532;
const [metricsPort, healthPort] = [8080, 8081];

function manager({ watchNamespaces, metrics }: ValkeyOperatorProps): Container {
  const watched = Array.isArray(watchNamespaces) ? [...new Set<unknown>(watchNamespaces)] : [];
  const hasMetrics = metrics !== false;
  return {
    name: 'manager',
    image: release.image,
    // These flags are not in `args`, which a patch replaces whole.
    command: [
      '/manager',
      '--leader-elect',
      `--health-probe-bind-address=:${healthPort}`,
      ...(hasMetrics ? [`--metrics-bind-address=:${metricsPort}`, '--metrics-secure=false'] : []),
      ...watched.map((namespace) => `--watch-namespace=${String(namespace)}`),
    ],
    ports: [
      { name: 'health', containerPort: healthPort },
      ...(hasMetrics ? [{ name: 'metrics', containerPort: metricsPort }] : []),
    ],
    resources: { requests: { cpu: '10m', memory: '64Mi' }, limits: { memory: '256Mi' } },
    livenessProbe: { httpGet: { path: '/healthz', port: 'health' }, initialDelaySeconds: 15, periodSeconds: 20 },
    readinessProbe: { httpGet: { path: '/readyz', port: 'health' }, periodSeconds: 5 },
  };
}

/** Why two installs cannot both work in one Kubernetes cluster. */
function findClash(one: ValkeyOperator, other: ValkeyOperator): string | undefined {
  if (one.namespace === other.namespace) return "shares this one's leader lease, so only one of them would run";
  const [mine, theirs] = [one.watchNamespaces, other.watchNamespaces];
  const overlap = !Array.isArray(mine) || !Array.isArray(theirs) || mine.some((each) => theirs.includes(each));
  return overlap ? 'watches some of the same namespaces, so the two would work against each other' : undefined;
}

/** valkey-io/valkey-operator: its CRDs, its rights and its Deployment. */
export class ValkeyOperator extends OperatorBundle implements ValkeyOperatorReference {
  /** An operator that something else has installed. Its clusters are checked just the same. */
  static installed(props?: InstalledValkeyOperatorProps): ValkeyOperatorReference {
    return { watchNamespaces: 'all', ...props, valkeyOperatorVersion: release.version };
  }

  readonly valkeyOperatorVersion: string = release.version;

  constructor(scope: Construct, id: string, givenProps?: ValkeyOperatorProps) {
    const { props, problems } = checkProps(givenProps, passedOn(operatorInstallKeys));
    const { apiVersion } = release;
    super(scope, id, {
      description: 'Runs sharded Valkey clusters.',
      version: release.version,
      appVersion: release.version,
      url: release.url,
      kubernetesVersion: release.kubernetesVersion,
      crds: valkeyCrds(),
      health: [{ apiVersion, kind: 'ValkeyCluster', ...clusterHealth }],
      examples: [
        { apiVersion, kind: 'ValkeyCluster', metadata: { name: 'example' }, spec: { shards: 3, replicas: 1 } },
      ],
      container: manager(props),
      pod: { securityContext: { ...restrictedPodSecurity, runAsUser: imageUser }, terminationGracePeriodSeconds: 10 },
      rules: operatorRules,
      leaderElection: true,
      ...props,
      // ValkeyNodes are the operator's own.
      userRoles: props.userRoles === true ? ['ValkeyCluster'] : (props.userRoles ?? ['ValkeyCluster']),
    });
    reportProblems(this, problems);
    this.#warnOfOtherRelease(props.image);
    if (props.install !== 'only-crds') this.#warnOfClashes();
  }

  #warnOfOtherRelease(image: unknown): void {
    const minor = (version = ''): string | undefined => /^v?(\d+\.\d+)\.\d/.exec(version)?.[1];
    const given = typeof image === 'string' ? minor(splitImage(image).tag) : undefined;
    if (given === undefined || given === minor(release.version)) return;
    const message = `the CRDs, rights and checks are those of v${release.version}, and later releases changed the API`;
    reportWarning(this, { rule: 'valkey-operator-release', path: ['image'], value: image, message });
  }

  // Only a warning, since one program may describe several Kubernetes clusters.
  #warnOfClashes(): void {
    const isRunning = (each: Construct): boolean =>
      each.node.children.some((child) => (child as Manifest).kind === 'Deployment');
    const operators = this.node.root.node.findAll().filter((each) => isOperatorReference(each) && isRunning(each));
    for (const other of operators.filter((each) => each !== this) as ValkeyOperator[]) {
      const clash = findClash(this, other);
      if (clash === undefined) continue;
      const message = `${other.node.path} ${clash}; give each its own namespace and watchNamespaces`;
      reportWarning(this, { rule: 'valkey-operator-clash', path: [], message });
    }
  }
}
