import { platformOf } from '../../compile/target';
import { reportProblems } from '../../construct/declare';
import type { OperatorBundle } from '../../import/operator-bundle';
import { soundName } from '../../store/props';
import { backupAlerts } from '../backup/alerts';
import { reviewSettings } from '../checks/settings';
import { addHandOver } from '../hand-over';
import { checkPod, checkServerProps, warningsFor } from '../server/checks';
import { serverConfig } from '../server/config';
import { dashboards, figure } from '../server/dashboard';
import { configMapName, findServer, metadataOf } from '../server/layout';
import { liveConfigKey } from '../server/live-config';
import { prometheusRules, serviceMonitors } from '../server/monitoring';
import { networkPolicies } from '../server/network';
import { basePod } from '../server/pod';
import { withOwnProbes } from '../server/probes';
import { addScripts, withSettings } from '../server/revision';
import { exposureWarnings } from '../server/service';
import { disruptionBudgets, statefulSet } from '../server/stateful-set';
import { withStopping } from '../server/stopping';
import { usersFile } from '../server/users';
import { replicatedAlerts } from './alerts';
import { replicatedConfig } from './config';
import { companionName, nameEnv, type ReplicatedProps } from './layout';
import { proxies } from './proxy';
import { podScripts } from './scripts';
import { sentinels } from './sentinel';
import { serverServices } from './services';

/** A pod takes seconds to stop, unless it is the primary and must wait for a replica's first copy. */
const graceSeconds = 300;

/** Adds the servers, and gives their image. Their pods are the same at every size, so that scaling restarts none. */
function addServers(store: OperatorBundle, props: ReplicatedProps): string | undefined {
  const { name, replicas = 0 } = props;
  const scripts = podScripts();
  const config = { scripts, settings: ['valkey.conf', 'users.conf'], live: ['replicas'] };
  const { template, problems } = basePod(props, { ports: [], env: [nameEnv(props)], graceSeconds, config });
  reportProblems(store, [...problems, ...checkPod(props, template, {})]);
  reportProblems(store, [...warningsFor(props, template), ...exposureWarnings(props)]);

  const server = findServer(template.spec?.containers);
  const { revision, live } = serverConfig(props, server, replicatedConfig);
  const pod = withSettings(withStopping(withOwnProbes(template)), scripts, {
    'valkey.conf': revision,
    'users.conf': usersFile(props),
  });
  const data = { replicas: String(replicas), [liveConfigKey]: live };
  addScripts(store, props, scripts);
  for (const object of [
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: metadataOf(props, configMapName(name)), data },
    ...serverServices(props),
    ...networkPolicies(props, []),
    ...disruptionBudgets(props),
    statefulSet(props, pod, { name, labels: { 'app.kubernetes.io/component': 'server' } }),
    ...serviceMonitors(props),
    ...prometheusRules(props, store.namespace, 'Valkey', [
      ...replicatedAlerts(replicas),
      ...backupAlerts(props, store.namespace),
    ]),
    ...dashboards(props, store.namespace, [figure('Replicas', (of) => `max(${of('redis_connected_slaves')})`)]),
  ]) {
    store.addObject(object);
  }
  addHandOver(store, props, template);
  return server?.image;
}

/** Makes one server, or a primary with replicas that Sentinels watch and proxies lead to. */
export function addReplicated(store: OperatorBundle, givenProps: Omit<ReplicatedProps, 'platform'>): void {
  // The name must also fit the Sentinels of a later day.
  const props = { ...givenProps, name: soundName(store, companionName('', 'sentinel')), platform: platformOf(store) };
  reportProblems(store, checkServerProps(props, replicatedConfig));
  const image = addServers(store, props);
  const certificateNames = new Map([[`${props.name}.${store.namespace}.svc`, 'is connection.host']]);
  reviewSettings(store, props, { isSharded: false, certificateNames });
  // Their props are checked at every size.
  for (const { objects, problems } of [sentinels(props, image), proxies(props)]) {
    reportProblems(store, problems);
    for (const object of props.replicas ? objects : []) store.addObject(object);
  }
}
