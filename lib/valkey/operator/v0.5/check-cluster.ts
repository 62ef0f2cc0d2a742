import { Construct } from 'constructs';
import { checkOperatorReference } from '../../../bundle/operator-reference';
import { kubernetesVersionOf } from '../../../compile/target';
import { OperatorBundle } from '../../../import/operator-bundle';
import { own } from '../../../kubernetes/json';
import type { Problem } from '../../../kubernetes/problem';
import { nearest } from '../../../kubernetes/suggest';
import { isInVersionRange } from '../../../kubernetes/version-range';
import type { Platform } from '../../../pod/platform';
import { anything, oneOf } from '../../../props/checks';
import { maxStatefulSetName } from '../../../store/props';
import type { ValkeyClusterProps } from '../../props';
import { workloadOnlyFields } from '../../server/checks';
import type { ValkeyRelease } from '../model';
import { handoverSeconds } from './predict-pod';
import {
  configAliases,
  exporterContainer,
  namesOf,
  overriddenConfig,
  overriddenTlsConfig,
  release,
  serverContainer,
} from './facts';
import type { ClusterSpec } from './spec';

const maxLabel = 63;

/** The bundle has checked its characters. */
export function checkClusterName(name: string, { shards, replicas = 0, workloadType }: ClusterSpec): Problem[] {
  const longest =
    workloadType === 'Deployment'
      ? Math.min(maxLabel - namesOf.service('').length, maxLabel - namesOf.node('', shards - 1, replicas).length)
      : maxStatefulSetName - namesOf.workload('', shards - 1, replicas).length;
  if (name.length <= longest) return [];
  const example = namesOf.workload('<name>', shards - 1, replicas);
  const message = `this is too long for the names that the operator builds from it, such as ${example}; use at most ${longest} characters`;
  return [{ path: ['name'], value: name, message }];
}

const fixedPorts = new Map([
  ['port', '6379'],
  ['cluster-port', '16379'],
]);

function checkConfigEntry(key: string, value: string, hasTls: boolean): string | undefined {
  const name = own(configAliases, key) ?? key;
  const forced = own(overriddenConfig, name) ?? (hasTls ? own(overriddenTlsConfig, name) : undefined);
  if (forced !== undefined) {
    return forced === value ? undefined : `the operator overrides this with ${forced}; remove it`;
  }
  if (own(overriddenTlsConfig, name) !== undefined && name !== 'port') return 'turn TLS on with the tls prop';
  const port = fixedPorts.get(name);
  return port === undefined || port === value ? undefined : `the operator always connects to ${port}; remove this`;
}

/** What the operator would ignore or override. */
export function checkHonoured(props: ValkeyClusterProps, { config = {}, networking }: ClusterSpec): Problem[] {
  const problems: Problem[] = (Object.keys(workloadOnlyFields) as (keyof ValkeyClusterProps)[])
    .filter((key) => props[key] !== undefined && props[key] !== false)
    .map((key) => ({
      path: [key],
      message: "the operator's resource has no field for this; remove it, or run the cluster without an operator",
    }));
  for (const [key, value] of Object.entries(config)) {
    const message = checkConfigEntry(key, value, networking !== undefined);
    if (message !== undefined) problems.push({ path: ['config', key], value, message });
  }
  return problems;
}

export function checkOperator(cluster: OperatorBundle, props: ValkeyClusterProps, chosen: ValkeyRelease): Problem[] {
  const { operator = {} } = props;
  const problems = checkOperatorReference(operator, cluster.namespace, {
    valkeyOperatorVersion: oneOf(chosen.version),
    release: anything,
  });
  if (chosen.isUnknown && props.backup && props.image === undefined) {
    const message = `a backup must run the servers' own image, and the default of ${chosen.name} is not known; name one`;
    problems.push({ path: ['image'], message });
  }
  const target = kubernetesVersionOf(cluster);
  // A ValkeyOperator checks the app's target itself.
  if (Construct.isConstruct(operator) || isInVersionRange(target, release.kubernetesVersion)) return problems;
  const message = `it needs Kubernetes ${release.kubernetesVersion}, and the app's target is ${target}; raise the App's kubernetesVersion`;
  return [...problems, { path: ['operator'], message }];
}

export function adviseOnMesh({ istio }: Platform): Problem[] {
  const message =
    'it cannot annotate its pods for Istio; have the whole mesh use native sidecars and exclude port 16379, use a namespace without sidecars, or run the cluster without an operator';
  return istio ? [{ rule: 'istio-operated-pods', path: ['operator'], message }] : [];
}

export function adviseOn({ containers = [] }: ValkeyClusterProps, spec: ClusterSpec): Problem[] {
  const ownNames = [serverContainer, exporterContainer];
  const warnings = containers.flatMap(({ name, image }, index): Problem[] => {
    const meant = typeof name === 'string' && image && !ownNames.includes(name) && nearest(name, ownNames, 2);
    const message = `this adds a container; did you mean to patch '${String(meant)}'?`;
    return meant ? [{ rule: 'valkey-sidecar-name', path: ['containers', index, 'name'], value: name, message }] : [];
  });
  const { terminationGracePeriodSeconds: grace = Infinity } = spec;
  if (grace < handoverSeconds(spec)) {
    const message = `a primary may be killed before it has handed over; use ${handoverSeconds(spec)} or more`;
    warnings.push({ rule: 'valkey-grace-period', path: ['terminationGracePeriodSeconds'], value: grace, message });
  }
  return warnings;
}
