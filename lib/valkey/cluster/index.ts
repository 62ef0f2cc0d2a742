import { reportProblems } from '../../construct/declare';
import type { OperatorBundle } from '../../import/operator-bundle';
import { backupAlerts } from '../backup/alerts';
import { reviewSettings } from '../checks/settings';
import { connectionTo, type ValkeyConnection } from '../connection';
import { addHandOver } from '../hand-over';
import { checkPod, warningsFor } from '../server/checks';
import { serverConfig } from '../server/config';
import { dashboards, figure } from '../server/dashboard';
import { configMapName, findServer, headlessServiceName, metadataOf } from '../server/layout';
import { liveConfigKey } from '../server/live-config';
import { prometheusRules, serviceMonitors } from '../server/monitoring';
import { headlessService, networkPolicies } from '../server/network';
import { basePod } from '../server/pod';
import { withOwnProbes } from '../server/probes';
import { addLasting, addScripts, withSettings } from '../server/revision';
import { clientService } from '../server/service';
import { disruptionBudgets, statefulSet } from '../server/stateful-set';
import { withStopping } from '../server/stopping';
import { usersFile } from '../server/users';
import { clusterAlerts } from './alerts';
import { checkClusterProps, quorumWarnings } from './checks';
import { clusterConfig } from './config';
import { earlierStart } from './earlier-pods';
import { busPort, type ClusterProps, shardMembers } from './layout';
import { podScripts } from './scripts';

/**
 * A pod takes seconds to stop, unless it must wait for a replica's first copy or move its keys. A longer period has a
 * price: Kubernetes may wait half of it before it finishes deleting a namespace.
 */
const graceSeconds = ({ pruneShards }: ClusterProps): number => (pruneShards ? 3600 : 300);

/** Makes a cluster that runs itself. The scripts beside this file do in each pod what an operator would. */
export function addWorkloads(cluster: OperatorBundle, givenProps: ClusterProps): ValkeyConnection {
  const { namespace } = cluster;
  const { props, problems } = checkClusterProps(cluster, givenProps);
  const ports = [{ name: 'cluster-bus', containerPort: busPort }];
  const scripts = podScripts();
  const config = { scripts, settings: ['valkey.conf', 'users.conf'], live: ['shards', 'replicas'] };
  const { template, problems: podProblems } = basePod(props, { ports, graceSeconds: graceSeconds(props), config });
  reportProblems(cluster, [...problems, ...podProblems, ...checkPod(props, template, shardMembers(props, 0).labels)]);
  reportProblems(cluster, [...quorumWarnings(props), ...warningsFor(props, template)]);
  const host = `${props.name}.${namespace}.svc`;
  const certificateNames = new Map([
    [host, 'is connection.host'],
    [`*.${headlessServiceName(props.name)}.${namespace}.svc.`, 'clients are redirected to'],
  ]);
  reviewSettings(cluster, props, { isSharded: true, certificateNames });

  const { revision, live } = serverConfig(props, findServer(template.spec?.containers), clusterConfig(props));
  const data = {
    shards: String(props.shards),
    replicas: String(props.replicas ?? 0),
    [liveConfigKey]: live,
    'start.sh': earlierStart,
  };
  const size = { apiVersion: 'v1', kind: 'ConfigMap', metadata: metadataOf(props, configMapName(props.name)), data };
  const services = [headlessService(props), clientService(props)];
  for (const object of [size, ...services, ...networkPolicies(props, [busPort]), ...disruptionBudgets(props)]) {
    cluster.addObject(object);
  }
  addScripts(cluster, props, scripts);
  const pod = withSettings(withStopping(withOwnProbes(template)), scripts, {
    'valkey.conf': revision,
    'users.conf': usersFile(props),
  });
  for (let shard = 0; shard < props.shards; shard++) {
    addLasting(cluster, statefulSet(props, pod, shardMembers(props, shard)), props.pruneShards);
  }
  const alerts = [...clusterAlerts(props.shards, props.replicas ?? 0), ...backupAlerts(props, namespace)];
  const slots = figure('Slots served', (of) => `min(${of('redis_cluster_slots_ok')})`);
  for (const object of [
    ...serviceMonitors(props),
    ...prometheusRules(props, namespace, 'Valkey cluster', alerts),
    ...dashboards(props, namespace, [slots]),
  ]) {
    cluster.addObject(object);
  }
  addHandOver(cluster, props, template);
  return connectionTo(cluster, host, props);
}
