import { Chart } from 'cdk8s';
import { App } from '../../../lib/output/app';
import { ValkeyCluster, type ValkeyClusterProps, ValkeyOperator } from '../../../lib/valkey';
import { release } from '../../../lib/valkey/operator/release';
import { apply, describeOnCluster, eventually, get, kubectl, tryKubectl } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { expectPredictedPods } from './predictions';
import { exporterImage, loadImages, selfSigned } from './stand-ins';
import { unscheduled } from './variants';

const run = Date.now().toString(36);
const [system, shop, spare] = ['system', 'shop', 'spare'].map((name) => `valkey-operator-${name}-${run}`) as [
  string,
  string,
  string,
];
const createNamespace = { labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } };
const auth = { secretName: 'passwords' };
const quick = { initialDelaySeconds: 1, periodSeconds: 2, timeoutSeconds: 10 };
const running = { auth, image: 'valkey/valkey:9.1.0', probes: { startup: quick, readiness: quick } };

const formed: Record<string, ValkeyClusterProps> = {
  sessions: {
    ...running,
    createNamespace,
    shards: 3,
    replicas: 1,
    exporter: false,
    users: [
      {
        name: 'reader',
        passwordSecret: { name: 'passwords' },
        commands: { allow: ['@read'] },
        keys: { readOnly: ['*'] },
      },
    ],
    containers: [
      { name: 'server', args: ['--maxmemory-samples', '7'], env: [{ name: 'ADDRESS', value: '$(POD_IP):6379' }] },
      {
        name: 'sidecar',
        image: 'busybox:1.35',
        command: ['sh', '-c', 'trap exit TERM; sleep 9999 & wait'],
        volumeMounts: [{ name: 'data', mountPath: '/data', readOnly: true }],
      },
    ],
  },
  secure: {
    ...running,
    shards: 1,
    tls: { secretName: 'certificate' },
    persistence: { size: '1Gi', reclaimPolicy: 'Delete' },
    exporter: { image: exporterImage },
  },
};

function define(changes: Record<string, Partial<ValkeyClusterProps>> = {}) {
  const app = new App();
  const chart = new Chart(app, 'test', { namespace: shop });
  const operator = new ValkeyOperator(chart, 'valkey-operator', {
    namespace: system,
    createNamespace,
    watchNamespaces: [shop, spare],
  });
  const variants = Object.entries(unscheduled).map(
    ([name, props], index) =>
      [name, { ...props, auth: 'none', namespace: spare, ...(index === 0 && { createNamespace }) }] as const,
  );
  const clusters = [...Object.entries(formed), ...variants].map(
    ([name, props]) => new ValkeyCluster(chart, name, { ...props, ...changes[name], operator }),
  );
  return {
    objects: app.synthObjects(),
    cluster: (name: string) => clusters.find((each) => each.name === name) as ValkeyCluster,
  };
}

function secret(name: string, stringData: object) {
  return { apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace: shop }, stringData };
}

/** Runs a script in a cluster's first server, without the operator's own login. */
function inServer(cluster: string, script: string) {
  const command = ['sh', '-c', `unset VALKEYCLI_AUTH; ${script} 2>&1`];
  return kubectl(['exec', '-n', shop, `valkey-${cluster}-0-0-0`, '-c', 'server', '--', ...command]).trim();
}

const asDefault = 'VALKEYCLI_AUTH=open-sesame valkey-cli -c';

function becomesReady(name: string) {
  return eventually(() => {
    const { metadata, status } = get('valkeycluster', name, '-n', shop);
    const ready = { type: 'Ready', status: 'True', observedGeneration: metadata.generation };
    expect(status).toMatchObject({
      state: 'Ready',
      conditions: expect.arrayContaining([expect.objectContaining(ready)]),
    });
  }, 240);
}

function suite() {
  const { objects, cluster } = define();

  beforeAll(() => {
    loadImages(release.image, setting('OPSYNTH_TEST_VALKEY_OPERATOR'));
    apply(objects.filter(({ kind }) => kind !== 'ValkeyCluster'));
    kubectl(['wait', '--for=condition=Established', 'crd/valkeyclusters.valkey.io', 'crd/valkeynodes.valkey.io']);
    apply([
      secret('passwords', { password: 'open-sesame', reader: 'only-reads' }),
      secret('certificate', selfSigned(cluster('secure').connection.host, 'localhost')),
      ...objects.filter(({ kind }) => kind === 'ValkeyCluster'),
    ]);
  });

  afterAll(() => {
    // A node with a finalizer can only go while the operator runs.
    tryKubectl(['delete', 'valkeyclusters', '--all', '-n', shop, '--wait=false']);
    tryKubectl(['wait', '--for=delete', 'valkeynodes', '--all', '-n', shop, '--timeout=60s']);
    tryKubectl(['delete', 'namespaces', system, shop, spare, '--wait=false']);
  });

  test.each(Object.keys(formed))('forms %s at the restricted level', becomesReady, 250_000);

  test.each([...Object.entries(formed), ...Object.entries(unscheduled)])(
    'builds the predicted pods for %s',
    (name, props) => expectPredictedPods(cluster(name), props),
  );

  test('refuses a client with no password, and holds users to their rights', () => {
    const cli = `-h ${cluster('sessions').connection.host}`;
    expect(inServer('sessions', `valkey-cli ${cli} get key`)).toContain('NOAUTH');
    expect(inServer('sessions', `${asDefault} ${cli} set key value`)).toBe('OK');
    const asReader = `VALKEYCLI_AUTH=only-reads valkey-cli -c ${cli} --user reader`;
    expect(inServer('sessions', `${asReader} get key`)).toBe('value');
    expect(inServer('sessions', `${asReader} set key other`)).toContain('NOPERM');
  });

  test('the patches reach the server', () => {
    expect(inServer('sessions', `${asDefault} config get maxmemory-samples`)).toBe('maxmemory-samples\n7');
    expect(inServer('sessions', 'echo "$ADDRESS"')).toMatch(/^[\d.]+:6379$/);
  });

  test('serves TLS, with the append-only file on its volume', () => {
    const cli = `${asDefault} -h ${cluster('secure').connection.host} --tls --cacert /tls/ca.crt`;
    expect(inServer('secure', `${cli} set key kept && cat /data/appendonlydir/*.aof`)).toMatch(/^OK[^]*kept/);
  });

  test('has the rights to change and to remove what it made', async () => {
    const changed = define({
      sessions: { replicas: 0 },
      secure: {
        config: { maxclients: 123 },
        users: [{ name: 'guest', enabled: false }],
        podDisruptionBudget: { mode: 'Disabled' },
      },
    });
    apply(changed.objects.filter(({ kind }) => kind === 'ValkeyCluster'));
    await eventually(() =>
      expect(inServer('secure', `${asDefault} $VALKEY_TLS_ARGS config get maxclients`)).toContain('123'),
    );
    expect(get('poddisruptionbudgets', '-n', shop).items).toMatchObject([{ metadata: { name: 'valkey-sessions' } }]);
    kubectl(['delete', 'valkeycluster', 'secure', '-n', shop]);
    await eventually(() => expect(get('persistentvolumeclaims', '-n', shop).items).toEqual([]));
    await eventually(() => expect(get('valkeynodes', '-n', shop).items).toHaveLength(3));
    expect(inServer('sessions', `${asDefault} get key`)).toBe('value');
    const log = kubectl(['logs', '-n', system, 'deployment/valkey-operator']);
    expect(log).toContain('Starting workers');
    expect(log.split('\n').filter((line) => /is forbidden: User/.test(line))).toEqual([]);
  });
}

describeOnCluster('the real valkey-operator', suite, ['OPSYNTH_TEST_VALKEY_OPERATOR']);
