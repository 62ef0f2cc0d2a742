import type { Built } from '../../bundle/operator-objects';
import { configText, tlsFilesConfig } from '../server/config';
import { headlessServiceName, metadataOf } from '../server/layout';
import { allowedClients, networkPolicy } from '../server/network';
import { passwordEnv, script } from '../server/pod';
import { disruptionBudgets } from '../server/stateful-set';
import { usersFile } from '../server/users';
import { configOf } from '../settings';
import { sentinelImageWarnings } from './checks';
import { companionPod } from './companion-pod';
import {
  companionLabels,
  companionName,
  downAfterSecondsOf,
  type ReplicatedProps,
  sentinelCount,
  sentinelPort,
} from './layout';
import { podServices, service } from './services';

/** The longest that a failed handover pauses writes. After a failed election, Sentinel waits twice as long. */
const failoverTimeoutMilliseconds = 4000;

/** What a client needs in order to find the primary and to hear of a new one. */
const clientRights = [
  '&* +auth +hello +ping +role +info +subscribe +psubscribe +unsubscribe +punsubscribe',
  '+client|setname +client|setinfo +client|getname +client|id',
  ...['get-master-addr-by-name', 'get-primary-addr-by-name', 'master', 'masters', 'primary', 'primaries'].map(
    (command) => `+sentinel|${command}`,
  ),
  '+sentinel|replicas +sentinel|slaves +sentinel|sentinels +sentinel|myid',
].join(' ');

function sentinelConf(props: ReplicatedProps): string {
  const { name, tls } = props;
  const tlsSettings = Object.entries(configOf(props)).filter(([key]) => key.startsWith('tls-'));
  const listening: Record<string, string> = tls
    ? { 'tls-auth-clients': 'optional', ...Object.fromEntries(tlsSettings), ...tlsFilesConfig(sentinelPort) }
    : { port: String(sentinelPort) };
  return configText({
    ...listening,
    dir: '/run/valkey',
    unixsocket: '/run/valkey/valkey.sock',
    'protected-mode': 'no',
    'sentinel resolve-hostnames': 'yes',
    'sentinel announce-hostnames': 'yes',
    'sentinel down-after-milliseconds': `${name} ${downAfterSecondsOf(props) * 1000}`,
    'sentinel failover-timeout': `${name} ${failoverTimeoutMilliseconds}`,
    // After a failover, the replicas need only the last few writes.
    'sentinel parallel-syncs': `${name} ${props.replicas}`,
  });
}

/** The same logins as on the servers, with the rights of a client. */
function sentinelUsers(props: ReplicatedProps): string {
  const users = props.users?.map(({ name, enabled, nopass }) => ({ name, enabled, nopass, permissions: clientRights }));
  return usersFile({ ...props, users });
}

export function sentinels(props: ReplicatedProps, image?: string): Built {
  const name = companionName(props.name, 'sentinel');
  const matchLabels = companionLabels(props.name, 'sentinel');
  const port = { name: 'sentinel', port: sentinelPort };
  const { template, problems } = companionPod(props, 'sentinel', {
    container: {
      image,
      env: passwordEnv('VALKEYCLI_AUTH', props),
      ports: [{ name: port.name, containerPort: sentinelPort }],
      livenessProbe: { exec: script('live'), periodSeconds: 30, timeoutSeconds: 10, failureThreshold: 4 },
      // It asks nothing of the others, which a rollout may have to repair. They hear of this one within the delay.
      startupProbe: {
        exec: script('live'),
        initialDelaySeconds: 4,
        periodSeconds: 2,
        timeoutSeconds: 10,
        failureThreshold: 60,
      },
    },
    spec: {
      dnsConfig: {
        options: Object.entries({ ndots: '4', timeout: '1', attempts: '1' }).map(([key, value]) => ({
          name: key,
          value,
        })),
      },
    },
    settings: { 'valkey.conf': sentinelConf(props), 'users.conf': sentinelUsers(props) },
  });
  const statefulSet = {
    apiVersion: 'apps/v1',
    kind: 'StatefulSet',
    metadata: metadataOf(props, name, matchLabels),
    spec: {
      replicas: sentinelCount,
      serviceName: name,
      podManagementPolicy: 'Parallel',
      selector: { matchLabels },
      template,
    },
  };
  // Sentinels call each other at their pods' addresses, which Istio knows only from a headless Service.
  const headless = {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: metadataOf(props, headlessServiceName(name), matchLabels),
    spec: { clusterIP: 'None', publishNotReadyAddresses: true, selector: matchLabels, ports: [port] },
  };
  const objects = [
    service(props, name, matchLabels, port),
    ...(props.platform.istio ? [headless] : []),
    ...podServices(props, name, sentinelCount, matchLabels, port),
    ...networkPolicy(props, name, matchLabels, [{ port: sentinelPort, from: allowedClients(props) }]),
    ...disruptionBudgets(props, name, matchLabels),
    statefulSet,
  ];
  return { objects, problems: [...problems, ...(props.replicas ? sentinelImageWarnings(props, template) : [])] };
}
