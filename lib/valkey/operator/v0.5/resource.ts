import { platformOf } from '../../../compile/target';
import { reportProblems } from '../../../construct/declare';
import { Manifest } from '../../../construct/manifest';
import type { OperatorBundle } from '../../../import/operator-bundle';
import type { KubernetesObject } from '../../../kubernetes/object';
import type { PodTemplateSpec } from '../../../kubernetes/types';
import { standInName } from '../../../props/check-props';
import { crdIn } from '../../../store/operator-releases';
import { reviewSettings } from '../../checks/settings';
import { connectionTo, type ValkeyConnection } from '../../connection';
import type { ValkeyClusterProps } from '../../props';
import { exporterOf } from '../../settings';
import type { ValkeyRelease } from '../model';
import { adviseOn, adviseOnMesh, checkClusterName, checkHonoured, checkOperator } from './check-cluster';
import { containerPatches } from './containers';
import { clusterHealth } from './crds';
import { predictBudgets, predictPod, predictWorkloads } from './predict-pod';
import { namesOf, release } from './facts';
import { readSpec, specOf, writeSpec } from './spec';

export interface OperatedCluster {
  readonly connection: ValkeyConnection;
  /** Undefined for a release that opsynth does not know. */
  readonly predictPod?: (shard: number, member: number) => PodTemplateSpec;
}

/** Adds the custom resource for props that have passed the shared checks. */
export function addResource(
  cluster: OperatorBundle,
  props: ValkeyClusterProps,
  chosen: ValkeyRelease,
): OperatedCluster {
  const { namespace } = cluster;
  const platform = platformOf(cluster);
  const plainSpec = specOf(props, platform);
  const nameProblems = checkClusterName(cluster.name, plainSpec);
  const name = nameProblems.length > 0 ? standInName(cluster.name) : cluster.name;
  const { patches, problems: containerProblems } = containerPatches(name, plainSpec, props);
  const spec = { ...plainSpec, containers: patches };
  reportProblems(cluster, [
    ...nameProblems,
    ...checkOperator(cluster, props, chosen),
    ...checkHonoured(props, spec),
    ...containerProblems,
    ...adviseOn(props, spec),
    ...adviseOnMesh(platform),
  ]);

  const metadata = { name, namespace, labels: props.labels };
  const resource = { apiVersion: release.apiVersion, kind: 'ValkeyCluster', metadata, spec: writeSpec(spec, chosen) };
  const predict = (written: KubernetesObject): KubernetesObject[] => {
    const final = { ...written, spec: readSpec(written.spec, chosen) };
    return [...predictWorkloads(final), ...predictBudgets(final)];
  };
  const manifest = new Manifest(cluster, 'Resource', resource, {
    crd: () => crdIn(chosen, 'ValkeyCluster'),
    health: clusterHealth,
    ...(!chosen.isUnknown && { predict }),
  });
  // The operator verifies the long form whatever the cluster's domain, so every certificate has it.
  const host = `${namesOf.service(name)}.${namespace}.svc${props.tls ? '.cluster.local' : ''}`;
  const exporterVerifies = exporterOf(props) && !/skip.tls.verif/i.test(JSON.stringify([spec.exporter, patches]));
  const certificateNames = new Map([[host, 'the operator verifies']]);
  if (exporterVerifies) certificateNames.set('localhost', 'the exporter verifies');
  reviewSettings(cluster, props, { isSharded: true, resetsChannels: true, certificateNames });
  return {
    connection: connectionTo(cluster, host, props),
    predictPod: chosen.isUnknown
      ? undefined
      : (shard, member) => predictPod(name, readSpec(manifest.toJson().spec, chosen), shard, member),
  };
}
