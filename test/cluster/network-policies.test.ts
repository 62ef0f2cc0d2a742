import { Valkey, ValkeyCluster } from 'opsynth';
import { apply, describeOnCluster, eventually, get, kubectl } from '../support/kubectl';
import { testApp } from './plan-support';

// Everything connects from a pod, since a node always reaches its own pods.

jest.setTimeout(900_000);

const image = 'valkey/valkey:9.1.2-alpine';
const nameLabel = 'kubernetes.io/metadata.name';

const clientPorts = [
  ...['one 6379', 'one-read 6379', 'one-0 6379', 'one-sentinel 26379'],
  ...['two 6379', 'two-0-0.two-headless 6379'],
];
const metricsPorts = ['one-0.one-headless 9121', 'two-0-0.two-headless 9121'];
const ports = [...clientPorts, ...metricsPorts, 'two-0-0.two-headless 16379'];

function policies() {
  const app = testApp('policies');
  const { namespace } = app;
  const other = testApp('policies').namespace;
  const visitors = {
    client: { namespace, labels: { role: 'client' } },
    stranger: { namespace },
    scraper: { namespace: other, labels: { role: 'scraper' } },
    // The labels that would let it in, were it in the stores' namespace.
    outsider: { namespace: other, labels: { role: 'client', 'app.kubernetes.io/instance': 'one' } },
  };
  const lists = {
    clients: [{ podSelector: { matchLabels: visitors.client.labels } }],
    scrapers: [
      {
        namespaceSelector: { matchLabels: { [nameLabel]: other } },
        podSelector: { matchLabels: visitors.scraper.labels },
      },
    ],
  };

  async function deploy(networkPolicy) {
    app.synth((chart) => {
      const common = { auth: 'none', replicas: 1, networkPolicy } as const;
      new Valkey(chart, 'one', { ...common, backup: { size: '1Gi' } });
      new ValkeyCluster(chart, 'two', { ...common, shards: 2, backup: { claimName: 'one-backup' } });
    });
    await app.plan(['run', 'deploy', '--yes']);
  }

  const run = (plan: string, store: string, ...params: string[]) =>
    app.plan(['run', plan, '--yes', '--bundle', store, ...params.flatMap((each) => ['--param', each])]);
  const from = (pod: string, script: string) =>
    kubectl(['exec', '-n', visitors[pod].namespace, pod, '--', 'sh', '-c', script]).trim();
  const ask = (store: string, command: string) => from('client', `valkey-cli -c -h ${store} ${command}`);

  function openTo(pod: string) {
    const attempts = ports.map((each) => {
      const [host, port] = each.split(' ');
      return `! nc -w 3 ${host}.${namespace}.svc.cluster.local ${port} -e true 2>/dev/null || echo ${each}`;
    });
    return from(pod, attempts.join('\n')).split('\n').filter(Boolean);
  }

  const expectOpen = (expected: Record<keyof typeof visitors, string[]>) =>
    eventually(() => {
      expect(Object.fromEntries(Object.keys(visitors).map((pod) => [pod, openTo(pod)]))).toEqual(expected);
    });

  beforeAll(async () => {
    const spec = {
      terminationGracePeriodSeconds: 1,
      containers: [{ name: 'main', image, command: ['sleep', '3600'] }],
    };
    apply([namespace, other].map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })));
    const pods = Object.entries(visitors).map(([name, metadata]) => ({
      ...{ apiVersion: 'v1', kind: 'Pod' },
      ...{ metadata: { name, ...metadata }, spec },
    }));
    // A new namespace has no service account yet.
    await eventually(() => apply(pods));
    await deploy(lists);
  });

  test('the members find each other, and only the listed clients and scrapers get in', () =>
    expectOpen({ client: clientPorts, scraper: metricsPorts, stranger: [], outsider: [] }));

  describe.each(['one', 'two'])('%s', (store) => {
    test('lets its Jobs in', async () => {
      expect(ask(store, 'SET key kept')).toBe('OK');
      expect(await run('backup', store)).toContain('holds 1 key of');
      expect(ask(store, 'DEL key')).toBe('1');
      expect(await run('restore', store)).toContain('Restored 1 key from');
      const role = (pod: string) => ask(`${pod}.${store}-headless`, 'ROLE').split('\n')[0];
      const members = store === 'one' ? ['one-0', 'one-1'] : ['two-0-0', 'two-0-1'];
      const primary = members.find((pod) => role(pod) === 'master');
      await run('hand-over', store, `primary=${primary}`);
      expect(role(primary)).toBe('slave');
    });

    test('keeps a key that is only in memory while its servers are replaced', async () => {
      expect(ask(store, 'SET key kept')).toBe('OK');
      const own = `app.kubernetes.io/instance=${store},app.kubernetes.io/name=valkey`;
      const uids = () => get('pods', '-n', namespace, '-l', own).items.map(({ metadata }) => metadata.uid);
      const before = uids();
      expect(before.length).toBeGreaterThan(1);
      kubectl(['rollout', 'restart', 'statefulset', '-n', namespace, '-l', own]);
      kubectl(['rollout', 'status', 'statefulset', '-n', namespace, '-l', own, '--timeout=400s']);
      expect(uids().filter((uid) => before.includes(uid))).toEqual([]);
      await eventually(() => expect(ask(store, 'GET key')).toBe('kept'));
    });
  });

  test('by default, clients come from the namespace and scrapers from any', async () => {
    await deploy(true);
    const inside = [...clientPorts, ...metricsPorts];
    await expectOpen({ client: inside, stranger: inside, scraper: metricsPorts, outsider: metricsPorts });
  });
}

describeOnCluster('enforced NetworkPolicies', policies, ['OPSYNTH_TEST_ENFORCED_POLICIES']);
