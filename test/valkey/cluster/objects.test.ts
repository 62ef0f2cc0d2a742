import { App as Cdk8sApp, Chart, Testing } from 'cdk8s';
import { validate, ValkeyCluster } from '../../../lib';
import { declarationsOf } from '../../../lib/compile/declarations';
import { captureWarnings, namesOf } from '../../support/objects';
import { synth } from './synth';

const warnings = captureWarnings();
const persistence = { size: '1Gi' };
const secured = { auth: { secretName: 'login' }, tls: { secretName: 'certificate' } };
const servers = {
  'app.kubernetes.io/name': 'valkey',
  'app.kubernetes.io/instance': 'cache',
  'app.kubernetes.io/component': 'server',
};

describe('the stored format, a change of which orphans running clusters', () => {
  test('names', () => {
    expect(namesOf(synth().objects).sort()).toEqual([
      'ConfigMap cache-config',
      `ConfigMap cache-scripts-${synth().setting('scripts')}`,
      'PodDisruptionBudget cache',
      'Service cache',
      'Service cache-headless',
      'StatefulSet cache-0',
      'StatefulSet cache-1',
      'StatefulSet cache-2',
    ]);
  });

  test('what a StatefulSet cannot change, whatever the labels', () => {
    const { template: _, ...spec } = synth({ persistence, labels: { team: 'a' } }).all('StatefulSet')[2].spec;
    expect(spec).toEqual({
      replicas: 2,
      serviceName: 'cache-headless',
      podManagementPolicy: 'Parallel',
      selector: { matchLabels: { ...servers, 'opsynth.dev/shard': '2' } },
      volumeClaimTemplates: [
        {
          metadata: { name: 'data' },
          spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
        },
      ],
    });
  });

  test('the keys from which running pods read the size', () => {
    expect(synth({ shards: 5, replicas: 2 }).data).toMatchObject({ shards: '5', replicas: '2' });
  });
});

describe('rollouts', () => {
  test('scaling changes no pod template', () => {
    const templates = (props) =>
      synth(props)
        .all('StatefulSet')
        .map(({ spec }) => spec.template);
    expect(templates({ shards: 5, replicas: 2 }).slice(0, 3)).toEqual(templates({}));
  });

  test.each([{ config: { 'tcp-backlog': 10 } }, { users: [{ name: 'guest', nopass: true }] }])(
    '%j changes it',
    (props) => {
      expect(synth(props).template).not.toEqual(synth().template);
    },
  );

  test.each([
    [{ MaxMemory: '100mb', 'maxmemory-policy': 'allkeys-lru' }, 'maxmemory-policy allkeys-lru\nmaxmemory 100mb\n'],
    [{ save: '900 1', 'lazyfree-lazy-expire': false }, 'save "900 1"\nlazyfree-lazy-expire no\n'],
    [{ save: '', 'availability-zone': `'a"b'` }, 'save ""\navailability-zone "a\\x22b"\n'],
  ])('%j does not, and goes to the running pods', (config, live) => {
    const { template, data } = synth({ config });
    expect(template).toEqual(synth().template);
    expect(data['live.conf']).toBe(live);
  });

  test("a user's spare key is never another user's password", () => {
    const { pod } = synth({
      users: [{ name: 'app' }, { name: 'app.spare' }].map((each) => ({ ...each, permissions: '+@all' })),
    });
    const { sources } = pod.volumes.find(({ name }) => name === 'secrets').projected;
    expect(sources.map(({ secret }) => [secret.items[0].key, secret.items[0].path, secret.optional])).toEqual([
      ['app', 'user-1-1', undefined],
      ['app.spare', 'user-2-1', undefined],
      ['app.spare.spare', 'user-2-1-spare', true],
    ]);
  });

  test('a revision needs nothing that a later one changes or prunes, but for the size', () => {
    const configMaps = (props) => synth(props).all('ConfigMap');
    expect(configMaps({ config: { 'tcp-backlog': 10 }, users: [{ name: 'guest', nopass: true }] })).toEqual(
      configMaps({}),
    );
    const { cluster, pod, all } = synth({ pruneShards: true });
    const [scripts, settings, size] = pod.volumes.find(({ name }) => name === 'config').projected.sources;
    expect(settings.downwardAPI.items.map(({ path }) => path)).toEqual(['valkey.conf', 'users.conf']);
    expect(size.configMap.items.map(({ key }) => key)).toEqual(['shards', 'replicas']);
    expect(all('ConfigMap').find(({ metadata }) => metadata.name === scripts.configMap.name)).toMatchObject({
      immutable: true,
      metadata: {
        annotations: {
          'argocd.argoproj.io/sync-options': 'Prune=false',
          'kustomize.toolkit.fluxcd.io/prune': 'disabled',
        },
      },
    });
    expect(declarationsOf(cluster.node.findChild(`ConfigMap.${scripts.configMap.name}`)).object.prune).toBe(false);
  });

  test.each([
    ['a sidecar with a command', {}, { command: ['sleep', 'infinity'] }, true],
    ["a sidecar with its image's command", {}, {}, false],
    ['the same, if asked', { shareProcessNamespace: true }, {}, true],
    ['a pod that declines', { shareProcessNamespace: false }, { command: ['sleep', 'infinity'] }, false],
    ["a pod that sees the node's processes", { hostPID: true }, { command: ['sleep', 'infinity'] }, false],
  ])('whether the server ends what outlives it: %s', (_, spec, sidecar, ends) => {
    const { pod, server } = synth({
      podTemplate: { spec },
      containers: [{ name: 'logs', image: 'busybox:1.35', ...sidecar }],
    });
    expect(pod.shareProcessNamespace === true).toBe(ends);
    expect(server.env.some(({ name }) => name === 'VALKEY_SHARES_PROCESSES')).toBe(ends);
  });

  test.each([
    [{}, 300, '280'],
    [{ pruneShards: true }, 3600, '3580'],
    [{ terminationGracePeriodSeconds: 30 }, 30, '15'],
    [{ podTemplate: { spec: { terminationGracePeriodSeconds: 900 } } }, 900, '880'],
  ])('with %j, a pod stops waiting before it is killed', (props, grace, value) => {
    const { pod, server } = synth(props);
    expect(pod.terminationGracePeriodSeconds).toBe(grace);
    expect(server.env).toContainEqual({ name: 'VALKEY_LEAVE_SECONDS', value });
  });

  test('GitOps tools prune a shard only on request', () => {
    const prunes = (props) => declarationsOf(synth(props).cluster.node.findChild('StatefulSet.cache-2')).object.prune;
    expect(synth().statefulSet.metadata.annotations).toEqual({
      'argocd.argoproj.io/sync-options': 'Prune=false',
      'kustomize.toolkit.fluxcd.io/prune': 'disabled',
    });
    expect(synth({ pruneShards: true }).statefulSet.metadata.annotations).toBeUndefined();
    expect([prunes({}), prunes({ pruneShards: true })]).toEqual([false, true]);
  });
});

describe('the pod', () => {
  test('passes the restricted level, with every feature on', () => {
    const { objects, pod } = synth({ ...secured, persistence, config: { 'tls-auth-clients': true } });
    const metadata = { name: 'shop', labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } };
    expect(validate([{ apiVersion: 'v1', kind: 'Namespace', metadata }, ...objects])).toEqual([]);
    expect(warnings).toEqual([]);
    expect(JSON.parse(JSON.stringify(pod).replaceAll(synth().setting('scripts'), 'digest'))).toMatchSnapshot();
  });

  test('takes handler swaps, deletions, sidecars and a template patch', () => {
    const { template, pod, server } = synth({
      probes: { readiness: { periodSeconds: 2 }, liveness: { tcpSocket: { port: 'client' } } },
      containers: [
        { name: 'server', startupProbe: null },
        { name: 'metrics-exporter', $patch: 'delete' },
        { name: 'logs', image: 'busybox:1.35' },
      ],
      initContainers: [{ name: 'tune', image: 'busybox:1.35' }],
      volumes: [{ name: 'data', emptyDir: { sizeLimit: '1Gi' } }],
      podTemplate: { metadata: { annotations: { a: 'b' } }, spec: { securityContext: { runAsUser: null } } },
    });
    expect(server.readinessProbe).toMatchObject({ periodSeconds: 2, exec: synth().server.readinessProbe.exec });
    expect(server.livenessProbe.exec).toBeUndefined();
    expect(server.startupProbe).toBeUndefined();
    expect([...pod.initContainers, ...pod.containers].map(({ name }) => name)).toEqual(['tune', 'server', 'logs']);
    expect(pod.volumes).toContainEqual({ name: 'data', emptyDir: { sizeLimit: '1Gi' } });
    expect(pod.securityContext.runAsUser).toBeUndefined();
    expect(template.metadata.annotations).toMatchObject({ a: 'b' });
  });

  test("is the same under cdk8s's own App", () => {
    const chart = new Chart(new Cdk8sApp(), 'shop', { namespace: 'shop' });
    new ValkeyCluster(chart, 'cache', { shards: 3, replicas: 1, auth: 'none' });
    expect(Testing.synth(chart)).toContainEqual(synth().statefulSet);
  });
});

describe('valkey.conf', () => {
  const limit = (memory) => ({ resources: { limits: { memory } } });

  test.each([
    ['three quarters of the limit', limit('1Gi'), ['maxmemory 805306368']],
    ['from a patch of the container', { containers: [{ name: 'server', ...limit('400M') }] }, ['maxmemory 300000000']],
    ['as given, if no pod would take it live', { ...limit('1Gi'), config: { MaxMemory: '2gb' } }, ['maxmemory 2gb']],
    ['absent without a limit', {}, []],
  ])('maxmemory is %s', (_, props, lines) => {
    expect(synth(props).config.filter((line) => line.startsWith('maxmemory'))).toEqual(lines);
  });

  test.each([
    [{ persistence }, ['appendonly yes']],
    [{ persistence, config: { appendonly: false } }, ['appendonly no']],
    [{}, ['save ""']],
  ])('with %j, what is saved is %j', (props, lines) => {
    expect(synth(props).config.filter((line) => /^(appendonly|save) /.test(line))).toEqual(lines);
  });

  test('TLS closes the plain port and redirects by host name', () => {
    const lines = ['port 0', 'tls-port 6379', 'tls-cluster yes', 'cluster-preferred-endpoint-type hostname'];
    expect(synth(secured).config).toEqual(expect.arrayContaining(lines));
  });
});

test('each user is one line, and the files of its passwords carry the number of that line', () => {
  const { setting, pod } = synth({
    users: [
      { name: 'guest', nopass: true, enabled: false, keys: { readOnly: [`it's"\\*`] } },
      { name: 'app', commands: { allow: ['@read'], deny: ['keys'] }, channels: { patterns: ['a:*'] } },
      { name: 'ops', passwordSecret: { name: 'team', keys: ['old', 'new'] }, permissions: ' +@all  ~* ' },
    ],
  });
  expect(setting('users.conf').split('\n')).toEqual([
    String.raw`user guest off nopass "%R~it's\"\\*"`,
    'user app on &a:* +@read -keys',
    'user ops on +@all ~*',
    '',
  ]);
  expect(pod.volumes.find(({ name }) => name === 'secrets').projected.sources.map(({ secret }) => secret)).toEqual([
    { name: 'cache-users', items: [{ key: 'app', path: 'user-2-1' }] },
    { name: 'team', items: [{ key: 'old', path: 'user-3-1' }] },
    { name: 'team', items: [{ key: 'new', path: 'user-3-2' }] },
    { name: 'cache-users', items: [{ key: 'app.spare', path: 'user-2-1-spare' }], optional: true },
    { name: 'team', items: [{ key: 'old.spare', path: 'user-3-1-spare' }], optional: true },
  ]);
});

describe('placement', () => {
  const preferred = (pod) => pod.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution;

  test("the user's rules are kept beside those that part a shard", () => {
    const own = { weight: 1, podAffinityTerm: { topologyKey: 'rack', labelSelector: { matchLabels: { a: 'b' } } } };
    const affinity = { podAntiAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [own] } };
    const keys = preferred(synth({ scheduling: { affinity } }).pod).map((term) => term.podAffinityTerm.topologyKey);
    expect(keys).toEqual(['rack', 'kubernetes.io/hostname', 'topology.kubernetes.io/zone']);
  });

  test('Required makes hard rules, and Disabled none', () => {
    const both = (mode) => ({
      scheduling: { node: { spread: { shard: { mode } } }, zone: { spread: { shard: { mode } } } },
    });
    const { affinity, topologySpreadConstraints } = synth(both('Required')).pod;
    expect(affinity.podAntiAffinity).toEqual({
      requiredDuringSchedulingIgnoredDuringExecution: [
        expect.objectContaining({ topologyKey: 'kubernetes.io/hostname' }),
      ],
    });
    expect(topologySpreadConstraints).toMatchObject([{ whenUnsatisfiable: 'DoNotSchedule' }]);
    expect(synth(both('Disabled')).pod.affinity).toBeUndefined();
  });
});

describe('optional objects', () => {
  const ports = (props) =>
    synth(props)
      .all('NetworkPolicy')[0]
      .spec.ingress.map(({ ports, from }) => [ports[0].port, from.length]);

  test('an empty list of peers lets nobody in', () => {
    expect(ports({ networkPolicy: true })).toEqual([
      [16379, 1],
      [6379, 2],
      [9121, 1],
    ]);
    expect(ports({ networkPolicy: { clients: [], scrapers: [] } })).toEqual([
      [16379, 1],
      [6379, 1],
    ]);
  });

  test('the ServiceMonitor selects the one Service with the metrics port, and the alerts name that Service', () => {
    const { all } = synth({ serviceMonitor: { labels: { release: 'main' } }, alerts: true });
    const [{ metadata, spec }] = all('ServiceMonitor');
    const selected = all('Service').filter((service) =>
      Object.entries(spec.selector.matchLabels).every(([key, value]) => service.metadata.labels[key] === value),
    );
    expect(metadata.labels.release).toBe('main');
    expect(namesOf(selected)).toEqual(['Service cache-headless']);
    // Argo CD may overwrite that label.
    expect(Object.keys(spec.selector.matchLabels)).not.toContain('app.kubernetes.io/instance');
    expect(selected[0].spec.ports).toContainEqual({ name: spec.endpoints[0].port, port: 9121 });
    const { rules } = all('PrometheusRule')[0].spec.groups[0];
    expect(rules).toHaveLength(6);
    for (const { expr } of rules) expect(expr).toContain('{namespace="shop",service="cache-headless"}');
  });

  test('the budget can be left out', () => {
    expect(synth().all('PodDisruptionBudget')[0].spec).toEqual({
      maxUnavailable: 1,
      selector: { matchLabels: servers },
    });
    expect(synth({ podDisruptionBudget: { mode: 'Disabled' } }).all('PodDisruptionBudget')).toEqual([]);
  });
});

test('the connection names the client Service and the Secrets', () => {
  expect(synth(secured).cluster.connection).toMatchObject({
    host: 'cache.shop.svc',
    port: 6379,
    caSecret: { name: 'certificate', key: 'ca.crt' },
    passwordSecret: { name: 'login', key: 'password' },
  });
});
