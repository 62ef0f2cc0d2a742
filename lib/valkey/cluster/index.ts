import { createHash } from 'node:crypto';
import type { OperatorBundle } from '../../import/operator-bundle';
import { Manifest } from '../../construct/manifest';
import { reportProblems, reportWarning } from '../../construct/problems';
import { connectionTo, type ValkeyConnection } from '../connection';
import { checkPod, warningsFor } from '../server/checks';
import { valkeyConf } from '../server/config';
import { configMapName, findServer, metadataOf } from '../server/layout';
import { prometheusRules, serviceMonitors } from '../server/monitoring';
import { networkPolicies, services } from '../server/network';
import { basePod } from '../server/pod';
import { disruptionBudgets, statefulSet, withRevision } from '../server/stateful-set';
import { usersFile } from '../server/users';
import { clusterAlerts } from './alerts';
import { checkClusterProps, quorumWarnings } from './checks';
import { clusterConfig } from './config';
import { busPort, type ClusterProps, shardMembers } from './layout';
import { podScripts } from './scripts';

/**
 * A pod takes seconds to stop, unless it must wait for a replica's first copy or move its keys. A longer period has a
 * price: Kubernetes may wait half of it before it finishes deleting a namespace.
 */
const graceSeconds = ({ pruneShards }: ClusterProps): number => (pruneShards ? 3600 : 300);

/** Plain YAML reaches Argo CD and Flux too, so these do not wait for an output that knows of them. */
const noPruning = { 'argocd.argoproj.io/sync-options': 'Prune=false', 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };

/** Makes a cluster that runs itself. The scripts beside this file do in each pod what an operator would. */
export function addWorkloads(cluster: OperatorBundle, givenProps: ClusterProps): ValkeyConnection {
  const { namespace } = cluster;
  const { props, problems } = checkClusterProps(givenProps);
  const ports = [{ name: 'cluster-bus', containerPort: busPort }];
  const { template, problems: podProblems } = basePod(props, { ports, graceSeconds: graceSeconds(props) });
  reportProblems(cluster, [...problems, ...podProblems, ...checkPod(props, template, shardMembers(props, 0).labels)]);
  for (const warning of [...quorumWarnings(props), ...warningsFor(props, template)]) reportWarning(cluster, warning);

  const scripts = podScripts();
  const config = valkeyConf(props, findServer(template.spec?.containers), clusterConfig(props));
  const files = { 'valkey.conf': config, 'users.conf': usersFile(props) };
  const revision = createHash('sha256').update(scripts.digest).update(JSON.stringify(files)).digest('hex').slice(0, 16);
  const data = {
    shards: String(props.shards),
    replicas: String(props.replicas ?? 0),
    revision,
    ...files,
    ...scripts.files,
  };
  const configMap = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: metadataOf(props, configMapName(props.name)),
    data,
  };
  for (const object of [
    configMap,
    ...services(props),
    ...networkPolicies(props, [busPort]),
    ...disruptionBudgets(props),
  ]) {
    cluster.addObject(object);
  }
  const pod = withRevision(template, revision);
  const prune = props.pruneShards ?? false;
  for (let shard = 0; shard < props.shards; shard++) {
    const object = statefulSet(props, pod, shardMembers(props, shard));
    const metadata = { ...object.metadata, ...(!prune && { annotations: noPruning }), namespace };
    new Manifest(cluster, `StatefulSet.${metadata.name}`, { ...object, metadata }, { prune });
  }
  const rules = prometheusRules(props, namespace, 'Valkey cluster', clusterAlerts(props.shards));
  for (const object of [...serviceMonitors(props), ...rules]) cluster.addObject(object);
  return connectionTo(`${props.name}.${namespace}.svc`, props);
}
