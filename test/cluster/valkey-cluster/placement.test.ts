import { describeOnCluster, eventually } from '../../support/kubectl';
import { ownPods, RunningCluster, shardOf } from './running-cluster';

const mark = `opsynth.dev/test-${process.pid}`;

/** No kubelet stands behind it, and its taint keeps other tests' pods away. */
function node(name: string, zone: string | undefined) {
  const labels = {
    [mark]: zone ? 'zoned' : 'alone',
    'kubernetes.io/hostname': name,
    'topology.kubernetes.io/zone': zone,
  };
  const capacity = { cpu: '4', memory: '8Gi', pods: '110' };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels },
    spec: { taints: [{ key: mark, effect: 'NoSchedule' }] },
    status: { capacity, allocatable: capacity },
  };
}

describeOnCluster("the scheduler's placement of a ValkeyCluster", () => {
  const nodes = [...['a', 'b', 'c'].flatMap((zone) => [`${zone}1`, `${zone}2`]), 'alone'].map((name) =>
    node(`${name}-${process.pid}`, name === 'alone' ? undefined : name[0]),
  );
  const zoneOf = (name) =>
    nodes.find(({ metadata }) => metadata.name === name)?.metadata.labels['topology.kubernetes.io/zone'];
  const admin = new RunningCluster('default');

  beforeAll(() => admin.kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind: 'List', items: nodes }));
  afterAll(() => admin.kubectl(['delete', 'nodes', `--selector=${mark}`]));

  async function schedule(group: string, replicas: number) {
    const scheduling = { nodeSelector: { [mark]: group }, tolerations: [{ operator: 'Exists' as const }] };
    const cluster = new RunningCluster(`valkey-${group}-${replicas}-${process.pid}`, { replicas, scheduling });
    await cluster.createNamespace();
    try {
      await cluster.apply();
      return await eventually(async () => {
        const pods = await cluster.pods();
        expect(pods.filter((pod) => pod.node)).toHaveLength(3 * (replicas + 1));
        return pods;
      });
    } finally {
      await cluster.kubectl(['delete', 'statefulset', ownPods]);
      await cluster.kubectl(['delete', 'pods', ownPods, '--force', '--ignore-not-found']);
      await cluster.remove();
    }
  }

  test.each([1, 2])('gives each member of a shard its own zone, with %i replicas', async (replicas) => {
    const pods = await schedule('zoned', replicas);
    expect(new Set(pods.map((pod) => `${shardOf(pod.name)} ${zoneOf(pod.node)}`)).size).toBe(pods.length);
  });

  test('fits on one node without a zone', async () => {
    expect(new Set((await schedule('alone', 1)).map((pod) => pod.node))).toEqual(new Set([`alone-${process.pid}`]));
  });
});
