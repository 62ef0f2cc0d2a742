import type { Built } from '../../bundle/operator-objects';
import { clientPort } from '../connection';
import { metadataOf } from '../server/layout';
import { allowedClients, networkPolicy } from '../server/network';
import { disruptionBudgets } from '../server/stateful-set';
import { configOf } from '../settings';
import { companionPod } from './companion-pod';
import { companionLabels, companionName, downAfterSecondsOf, readPort, type ReplicatedProps } from './layout';

const defaultProxyImage = 'haproxy:3.2.26';
const defaultReplicas = 2;
const healthPort = 8404;
const defaultMaxClients = 10_000;

/** How often proxy.sh checks the primary, which HAProxy also takes as the limit for a TLS handshake. */
const checkMilliseconds = 300;

/**
 * A server that is busy keeps its clients until the Sentinels have given up on it too. One that answers as a replica
 * fails all these attempts within a moment.
 */
function patience(props: ReplicatedProps): string[] {
  const milliseconds = (downAfterSecondsOf(props) + 1) * 1000;
  const attempts = props.tls ? Math.ceil(milliseconds / checkMilliseconds) : 6;
  return [`timeout check ${Math.ceil(milliseconds / 6)}ms`, `default-server fall ${attempts}`];
}

/** What does not depend on the pod; proxy.sh adds the servers. */
function haproxyConf(props: ReplicatedProps): string {
  // The servers keep to a lower limit themselves, and can change it without a rollout of the proxies.
  const maxClients = Math.max(Number(configOf(props).maxclients) || 0, defaultMaxClients);
  const lines = [
    'global',
    // HAProxy would otherwise size itself by the node's cores and its limit on files.
    'nbthread 2',
    `maxconn ${maxClients}`,
    'no strict-limits',
    // After a reload, the old process no longer checks who the primary is.
    'hard-stop-after 1s',
    'tune.lua.bool-sample-conversion normal',
    'lua-load /config/await.lua',
    'lua-load /config/login.lua',
    'defaults',
    'mode tcp',
    'timeout connect 2s',
    ...patience(props),
    // The most that HAProxy takes, for blocked and subscribed clients. Keepalives find those that have gone.
    'timeout client 24d',
    'timeout server 24d',
    'timeout client-fin 30s',
    'timeout server-fin 30s',
    'option clitcpka',
    'clitcpka-idle 60s',
    'resolvers cluster',
    'parse-resolv-conf',
    'timeout resolve 5s',
    // A Service keeps its address, so the last answer holds for as long as there is no new one.
    ...['nx', 'refused', 'timeout', 'other'].map((failure) => `hold ${failure} 24d`),
  ];
  return `${lines.join('\n')}\n`;
}

export function proxies(props: ReplicatedProps): Built {
  const name = companionName(props.name, 'proxy');
  const matchLabels = companionLabels(props.name, 'proxy');
  // The proxies get only the password of `default`.
  const { template, problems } = companionPod({ ...props, users: undefined }, 'proxy', {
    container: {
      image: defaultProxyImage,
      ports: [
        { name: 'client', containerPort: clientPort },
        { name: 'read', containerPort: readPort },
        { name: 'health', containerPort: healthPort },
      ],
      // A new proxy must find the primary before it replaces an old one. Later it stays ready, and holds clients.
      startupProbe: { httpGet: { path: '/started', port: healthPort }, periodSeconds: 1, failureThreshold: 3600 },
      livenessProbe: { httpGet: { path: '/live', port: healthPort }, periodSeconds: 10, timeoutSeconds: 5 },
    },
    // With a subdomain, the kubelet tells the pod its DNS suffix.
    spec: { subdomain: name },
    settings: { 'haproxy.cfg': haproxyConf(props) },
  });
  const deployment = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: metadataOf(props, name, matchLabels),
    spec: {
      replicas: props.proxy?.replicas ?? defaultReplicas,
      // All at once, so that a rollout moves each client only once.
      strategy: { rollingUpdate: { maxSurge: '100%', maxUnavailable: 0 } },
      selector: { matchLabels },
      template,
    },
  };
  const rules = [clientPort, readPort].map((port) => ({ port, from: allowedClients(props) }));
  const objects = [
    ...networkPolicy(props, name, matchLabels, rules),
    ...disruptionBudgets(props, name, matchLabels),
    deployment,
  ];
  return { objects, problems };
}
