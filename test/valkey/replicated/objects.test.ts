import { Valkey, ValkeyCluster, ValkeyOperator } from '../../../lib';
import { captureWarnings, errorsOf, namesOf, newChart } from '../../support/objects';

const warnings = captureWarnings();

function appWith(props, construct: typeof Valkey | typeof ValkeyCluster = Valkey) {
  const { app, chart } = newChart();
  new construct(chart, 'queue', { replicas: 1, auth: { secretName: 'password' }, ...props });
  return app;
}

function synth(props = {}, construct?: typeof ValkeyCluster) {
  const objects = JSON.parse(JSON.stringify(appWith(props, construct).synthObjects()));
  const find = (kind: string, name = 'queue') =>
    objects.find((each) => each.kind === kind && each.metadata.name === name);
  const pods = objects.filter(({ spec }) => spec?.template).map(({ spec }) => spec.template);
  return { objects, find, pods };
}

const persistence = { size: '1Gi' };
const labelsOf = (name: string, component: string) => ({
  'app.kubernetes.io/name': name,
  'app.kubernetes.io/instance': 'queue',
  'app.kubernetes.io/component': component,
});

describe('what users have stored', () => {
  const names = (props) => namesOf(synth(props).objects).map((name) => name.replace(/scripts-\w+/, 'scripts-DIGEST'));
  const ofOne = [
    'ConfigMap queue-scripts-DIGEST',
    'ConfigMap queue-config',
    'Service queue-headless',
    'Service queue-0',
    'Service queue',
    'Service queue-read',
    'PodDisruptionBudget queue',
    'StatefulSet queue',
  ];

  test('one server has no Sentinel and no proxy', () => {
    expect(names({ replicas: 0, persistence }).sort()).toEqual(ofOne.toSorted());
  });

  test('a replica adds them, and takes nothing away', () => {
    expect(names({ replicas: 1 }).sort()).toEqual(
      [
        ...ofOne,
        'Service queue-1',
        ...['', '-0', '-1', '-2'].map((suffix) => `Service queue-sentinel${suffix}`),
        'StatefulSet queue-sentinel',
        'PodDisruptionBudget queue-sentinel',
        'Deployment queue-proxy',
        'PodDisruptionBudget queue-proxy',
      ].sort(),
    );
  });

  test('selectors and the claim template', () => {
    const { find } = synth({ persistence });
    expect(find('StatefulSet').spec).toMatchObject({ serviceName: 'queue-headless', podManagementPolicy: 'Parallel' });
    expect(find('StatefulSet').spec.selector).toEqual({ matchLabels: labelsOf('valkey', 'server') });
    expect(find('StatefulSet').spec.volumeClaimTemplates).toEqual([
      {
        metadata: { name: 'data' },
        spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
      },
    ]);
    expect(find('StatefulSet', 'queue-sentinel').spec.selector.matchLabels).toEqual(
      labelsOf('valkey-sentinel', 'sentinel'),
    );
    expect(find('Deployment', 'queue-proxy').spec.selector.matchLabels).toEqual(labelsOf('valkey-proxy', 'proxy'));
  });
});

test('scaling restarts no server, and moves the Service between the server and the proxies', () => {
  const [alone, three] = [0, 2].map((replicas) => synth({ replicas }).find);
  expect(three('StatefulSet').spec).toEqual({ ...alone('StatefulSet').spec, replicas: 3 });
  expect(alone('Service').spec.selector).toEqual(labelsOf('valkey', 'server'));
  expect(three('Service').spec.selector).toEqual(labelsOf('valkey-proxy', 'proxy'));
});

test("a change of the servers' config restarts no Sentinel and no proxy", () => {
  const [before, after] = [{}, { config: { 'tcp-backlog': 100, maxclients: 100 } }].map((props) => synth(props).pods);
  expect(after[0]).not.toEqual(before[0]);
  expect(after.slice(1)).toEqual(before.slice(1));
});

test('no pod can reach the Kubernetes API, and all get the shared placement', () => {
  const { pods } = synth({ scheduling: { nodeSelector: { pool: 'a' } }, imagePullSecrets: ['pull'] });
  expect(pods.map(({ spec }) => spec.containers[0].image)).toEqual([
    'valkey/valkey:9.1.2',
    'valkey/valkey:9.1.2',
    'haproxy:3.2.26',
  ]);
  for (const { spec } of pods) {
    expect(spec).toMatchObject({
      automountServiceAccountToken: false,
      nodeSelector: { pool: 'a' },
      imagePullSecrets: [{ name: 'pull' }],
    });
    expect(spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution).toHaveLength(2);
  }
});

test("the servers' pod is that of a ValkeyCluster with the same props, but for the topology", () => {
  const props = {
    tls: { secretName: 'certificate' },
    users: [{ name: 'worker', permissions: '+@all ~*' }],
    resources: { limits: { memory: '1Gi' } },
    probes: { readiness: { periodSeconds: 9 } },
    containers: [{ name: 'helper', image: 'busybox:1.35' }],
  };
  const [own, clusters] = [synth(props), synth({ ...props, shards: 3 }, ValkeyCluster)].map(({ pods }) => pods[0]);
  const shared = ({ spec, metadata }) => ({
    users: metadata.annotations['opsynth.dev/users.conf'],
    security: spec.securityContext,
    containers: spec.containers.map(({ ports, env, ...rest }) => rest),
  });
  expect(shared(own)).toEqual(shared(clusters));
  expect(own.metadata.annotations['opsynth.dev/valkey.conf']).toContain('maxmemory 805306368\n');
});

test('each kind of pod has a NetworkPolicy, and its own patches', () => {
  const clients = [{ podSelector: { matchLabels: { app: 'web' } } }];
  const resources = { requests: { cpu: '10m' } };
  const { find, pods } = synth({
    networkPolicy: { clients },
    sentinel: { resources },
    proxy: { replicas: 3, image: 'haproxy:3.2' },
  });
  const ports = ['queue', 'queue-sentinel', 'queue-proxy'].map((name) =>
    find('NetworkPolicy', name)
      .spec.ingress.filter(({ from }) => from.some((peer) => peer.podSelector?.matchLabels.app === 'web'))
      .map((rule) => rule.ports[0].port),
  );
  expect(ports).toEqual([[6379], [26379], [6379, 6380]]);
  expect(pods.map(({ spec }) => spec.containers[0].resources)).toEqual([undefined, resources, undefined]);
  expect(pods[2].spec.containers[0].image).toBe('haproxy:3.2');
  expect(find('Deployment', 'queue-proxy').spec.replicas).toBe(3);
});

test('the proxies wait for a busy primary a little longer than the Sentinels do', () => {
  const sentinel = { downAfterSeconds: 11 };
  const [plain, secured] = [{}, { tls: { secretName: 'certificate' } }].map(
    (props) => synth({ sentinel, ...props }).pods,
  );
  expect(plain[1].metadata.annotations['opsynth.dev/valkey.conf']).toContain('down-after-milliseconds queue 11000\n');
  expect(plain[2].metadata.annotations['opsynth.dev/haproxy.cfg']).toContain('check 2000ms\ndefault-server fall 6\n');
  expect(secured[2].metadata.annotations['opsynth.dev/haproxy.cfg']).toContain('default-server fall 40\n');
});

test('the alerts watch the primary and the number of replicas', () => {
  const { rules } = synth({ replicas: 2, serviceMonitor: true, alerts: true }).find('PrometheusRule').spec.groups[0];
  const expressions = Object.fromEntries(rules.map(({ alert, expr }) => [alert, expr]));
  const own = 'namespace="shop",service="queue-headless"';
  expect(expressions).toMatchObject({
    ValkeyNoPrimary: `(count(redis_instance_info{role="master",${own}}) or vector(0)) != 1`,
    ValkeyReplicasMissing: `max(redis_connected_slaves{${own}}) < 2`,
  });
});

describe('service', () => {
  const annotations = { 'example.com/internal': 'true' };

  test('sets the type, annotations, ranges and port of the one Service', () => {
    const service = { type: 'LoadBalancer', annotations, loadBalancerSourceRanges: ['10.0.0.0/8'], nodePort: 30001 };
    const { objects, find } = synth({ service });
    expect(find('Service')).toMatchObject({
      metadata: { annotations },
      spec: { type: 'LoadBalancer', loadBalancerSourceRanges: ['10.0.0.0/8'], ports: [{ nodePort: 30001 }] },
    });
    expect(objects.filter(({ spec }) => spec?.type)).toHaveLength(1);
  });

  test('a ValkeyCluster takes annotations, and says why it takes no other type', () => {
    expect(synth({ shards: 3, service: { annotations } }, ValkeyCluster).find('Service').metadata).toMatchObject({
      annotations,
    });
    expect(errorsOf(appWith({ shards: 3, service: { type: 'NodePort' } }, ValkeyCluster))).toEqual([
      expect.stringMatching(/service.type is .NodePort.*redirects each client.*construct Valkey/),
    ]);
    const operated = { shards: 3, service: { annotations }, operator: ValkeyOperator.installed() };
    expect(errorsOf(appWith(operated, ValkeyCluster))).toEqual([expect.stringContaining('service')]);
  });
});

test.each([
  [{ shards: 3 }, /shards.*ValkeyCluster/],
  [{ operator: ValkeyOperator.installed() }, /operator.*only clusters/],
  [{ auth: undefined }, /auth.*required/],
  [{ replicas: -1 }, /replicas is -1/],
  [{ name: 'q'.repeat(44) }, /name.*at most 43/],
  [{ config: { 'replica-priority': 0 } }, /replica-priority.*each pod sets this/],
  [{ config: { 'cluster-enabled': true } }, /cluster-enabled.*ValkeyCluster/],
  [{ service: { nodePort: 30001 } }, /service.nodePort.*needs the type/],
  [{ service: { type: 'LoadBalancer', loadBalancerSourceRanges: ['office'] } }, /service.loadBalancerSourceRanges/],
  [{ sentinel: { downAfterSeconds: 0 } }, /sentinel.downAfterSeconds is 0/],
  [{ proxy: { resources: { limits: { memory: 'much' } } } }, /proxy.resources.limits.memory/],
  [
    { proxy: { podTemplate: { metadata: { labels: labelsOf('valkey-proxy', 'server') } } } },
    /proxy.podTemplate.*selectors/,
  ],
  [{ scheduling: { node: { spread: { primaries: { mode: 'Required' } } } } }, /primaries.*one primary/],
])('%j is refused', (props, message) => {
  expect(errorsOf(appWith(props))[0]).toMatch(message);
});

test.each([
  [{}, []],
  [{ replicas: 0 }, ['valkey-single-copy']],
  [{ replicas: 0, persistence, image: 'valkey/valkey:9.1.0' }, []],
  [{ image: 'valkey/valkey:9.1.0-alpine' }, ['valkey-failover-crash']],
  [{ sentinel: { image: 'valkey/valkey:9.0.1' } }, ['valkey-failover-crash']],
  [{ image: 'valkey/valkey:9.1.10' }, []],
  [{ auth: 'none', service: { type: 'NodePort' } }, ['valkey-open-to-outside']],
  [{ networkPolicy: true, service: { type: 'NodePort' } }, ['valkey-closed-to-outside']],
])('%j warns of %j', (props, rules) => {
  synth(props);
  expect(warnings.flatMap((line) => /\bvalkey-[a-z-]+(?=\W*$)/.exec(line) ?? [])).toEqual(rules);
});

const crashing = [{ name: 'sentinel', image: 'valkey/valkey:9.0.1' }];

test.each([
  ['sentinel.containers[0].image', { sentinel: { containers: crashing } }],
  ['sentinel.podTemplate.spec.containers[0].image', { sentinel: { podTemplate: { spec: { containers: crashing } } } }],
  ['containers[0].image', { containers: [{ ...crashing[0], name: 'server' }] }],
])('the warning about a Sentinel that can crash names %s', (path, props) => {
  synth(props);
  expect(warnings[0]).toContain(`shop/queue: ${path} is 'valkey/valkey:9.0.1'`);
});

test('what is told to run as root is not also forbidden to, which the kubelet would never start', () => {
  const asRoot = { runAsUser: 0, runAsNonRoot: false };
  const { pods } = synth({ podSecurityContext: { runAsUser: 0 } });
  expect(pods.map(({ spec }) => spec.securityContext)).toMatchObject([asRoot, asRoot, asRoot]);
  const { spec } = synth({ exporter: { securityContext: { runAsUser: 0 } } }).find('StatefulSet').spec.template;
  expect([spec.securityContext, spec.containers[1].securityContext]).toMatchObject([{ runAsNonRoot: true }, asRoot]);
});
