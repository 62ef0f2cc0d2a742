import { Manifest } from '../../construct/manifest';
import { reportProblems, reportWarning } from '../../construct/problems';
import type { OperatorBundle } from '../../import/operator-bundle';
import type { PodTemplateSpec } from '../../kubernetes/types';
import { connectionTo, type ValkeyConnection } from '../connection';
import type { ValkeyClusterProps } from '../props';
import { adviseOn, checkClusterName, checkHonoured, checkOperator } from './check-cluster';
import { containerPatches } from './containers';
import { clusterCrd, clusterHealth } from './crds';
import { predictPod, predictWorkload } from './predict-pod';
import { namesOf, release } from './release';
import { specOf } from './spec';

const standInName = 'unnamed';

export interface OperatedCluster {
  readonly connection: ValkeyConnection;
  readonly predictPod: (shard: number, member: number) => PodTemplateSpec;
}

/** Adds the custom resource for props that have passed the shared checks. */
export function addResource(cluster: OperatorBundle, props: ValkeyClusterProps): OperatedCluster {
  const { name, namespace } = cluster;
  const plainSpec = specOf(props);
  const { patches, problems: containerProblems } = containerPatches(name, plainSpec, props);
  // Patches with mistakes are left out, so that the checks of the resource and its pod do not report them again.
  const spec = containerProblems.length > 0 ? plainSpec : { ...plainSpec, containers: patches };
  const nameProblems = checkClusterName(name, spec);
  reportProblems(cluster, [
    ...nameProblems,
    ...checkOperator(cluster, props.operator),
    ...checkHonoured(props, spec),
    ...containerProblems,
  ]);
  for (const warning of adviseOn(props, spec)) reportWarning(cluster, warning);

  const metadata = { name, namespace, labels: props.labels };
  new Manifest(
    cluster,
    'Resource',
    { apiVersion: release.apiVersion, kind: 'ValkeyCluster', metadata, spec },
    {
      crd: clusterCrd,
      health: clusterHealth,
      predicted: [predictWorkload(nameProblems.length > 0 ? standInName : name, namespace, spec)],
    },
  );
  // The operator verifies the long form whatever the cluster's domain, so every certificate has it.
  const host = `${namesOf.service(name)}.${namespace}.svc${props.tls ? '.cluster.local' : ''}`;
  return {
    connection: connectionTo(host, props),
    predictPod: (shard, member) => predictPod(name, spec, shard, member),
  };
}
