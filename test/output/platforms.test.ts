import { Chart } from 'cdk8s';
import { examples } from '../../apps/examples';
import {
  App,
  type AppProps,
  Manifest,
  RedisCluster,
  RedisOperator,
  RedisReplication,
  SquashDebugger,
  suppressFindings,
  Valkey,
  ValkeyCluster,
  ValkeyOperator,
} from '../../lib';
import { compile } from '../../lib/compile/compile';
import { declarationsOf } from '../../lib/compile/declarations';
import { readTree } from '../../lib/compile/read-tree';
import { tryFindPodTemplate } from '../../lib/kubernetes/pod-template';
import { deployment, errorsOf, newChart } from '../support/objects';

const auth = { secretName: 'password' };
const jobs = { backup: { size: '1Gi', schedule: '0 3 * * *' }, migrateFrom: { host: 'old.svc', auth } };

/** Every kind of pod that a construct makes. */
function everything(chart: Chart) {
  new Valkey(chart, 'queue', { replicas: 1, auth, ...jobs });
  new ValkeyCluster(chart, 'cache', { shards: 3, replicas: 1, auth, ...jobs });
  new ValkeyCluster(chart, 'operated', { operator: new ValkeyOperator(chart, 'valkey'), shards: 3, auth, ...jobs });
  const operator = new RedisOperator(chart, 'redis');
  new RedisCluster(chart, 'sharded', { operator, auth, port: 7000, annotations: { team: 'shop' } });
  new RedisReplication(chart, 'replicated', { operator, auth, sentinel: { size: 3, auth: 'none' } });
  new SquashDebugger(chart, 'squash', { mode: 'direct' });
}

/** With the objects of all plans, and those that operators will make. */
function synth(props: AppProps, define: (chart: Chart) => unknown, namespace = 'shop') {
  const app = new App(props);
  define(new Chart(app, 'shop', { namespace }));
  const { diagnostics } = compile(app, { writer: 'opsynth' });
  expect(diagnostics.of('error')).toEqual([]);
  const { resources, constructs } = readTree(app, undefined, true);
  const objects = resources.flatMap(({ id, object }) => [
    object,
    ...(declarationsOf(constructs.get(id)).object?.predict?.(object) ?? []),
  ]);
  const byName = Object.fromEntries(objects.map((object) => [`${object.kind} ${object.metadata.name}`, object]));
  const pods = Object.entries(byName).flatMap(([name, object]) => {
    const template = tryFindPodTemplate(object)?.template;
    return template ? { name, ...template } : [];
  });
  return { byName, pods, warningsOf: (rule) => diagnostics.of('warning').filter((each) => each.rule === rule) };
}

const namesIds = (pod) => /"(runAsUser|runAsGroup|fsGroup)"/.test(JSON.stringify(pod.spec));

describe('openShift', () => {
  test('leaves every pod of every construct to the ids that OpenShift assigns', () => {
    const before = synth({}, everything).pods.filter(namesIds);
    const { pods, byName, warningsOf } = synth({ openShift: true }, everything);
    expect(before.map(({ name }) => name)).toEqual(
      expect.arrayContaining([
        ...['queue', 'queue-sentinel', 'cache-0', 'valkey-operated-0-0', 'sharded-leader', 'replicated-s'].map(
          (name) => `StatefulSet ${name}`,
        ),
        ...['queue-proxy', 'valkey', 'squash-server'].map((name) => `Deployment ${name}`),
        ...['queue-restore', 'cache-hand-over', 'operated-migrate'].map((name) => `Job ${name}`),
        'CronJob cache-backup',
      ]),
    );
    expect(pods.filter(namesIds)).toEqual([]);
    expect(warningsOf('openshift-fixed-id')).toEqual([]);
    expect(JSON.stringify(byName['DaemonSet squash-client'])).toContain('crio.sock');
  });

  test.each(examples)('$name passes restricted-v2, or is told which of its own ids does not', ({ name, define }) => {
    const { pods, warningsOf } = synth({ openShift: true }, define, name);
    const warned = warningsOf('openshift-fixed-id');
    expect(warned.filter(({ value }) => value !== 65534)).toEqual([]);
    expect(pods.filter(namesIds).length > 0).toBe(warned.length > 0);
    for (const { spec } of pods.filter(({ name }) => !name.endsWith('-client'))) {
      expect(JSON.stringify(spec)).not.toMatch(/"(host(Path|Port|PID|IPC|Network)|privileged|seLinuxOptions|add)":/);
    }
  });

  test("keeps the user's own ids, and warns once of those outside any namespace's range", () => {
    const { byName, warningsOf } = synth({ openShift: true }, (chart) => {
      new ValkeyCluster(chart, 'low', { shards: 3, auth, podSecurityContext: { fsGroup: 2000 } });
      new ValkeyCluster(chart, 'high', { shards: 1, auth, podSecurityContext: { runAsUser: 1_000_680_000 } });
      const web = deployment('web');
      const { spec } = web.spec.template;
      spec.containers = [{ ...spec.containers[0], securityContext: { runAsUser: 0 } }];
      new Manifest(chart, 'web', web);
    });
    expect(byName['StatefulSet high-0'].spec.template.spec.securityContext.runAsUser).toBe(1_000_680_000);
    expect(warningsOf('openshift-fixed-id')).toMatchObject([{ value: 2000 }, { construct: 'shop/web', value: 0 }]);
  });

  test('names each object that shares an id, and suppressing one hides no other', () => {
    const { warningsOf } = synth({ openShift: true }, (chart) => {
      const [allowed] = ['allowed', 'web', 'api'].map((name) => {
        const object = deployment(name);
        object.spec.template.spec.securityContext = { runAsUser: 1000 };
        return new Manifest(chart, name, object);
      });
      suppressFindings(allowed, 'openshift-fixed-id');
    });
    expect(warningsOf('openshift-fixed-id')).toMatchObject([
      { construct: 'shop/web', message: expect.stringContaining('of Deployment shop/web, Deployment shop/api for') },
    ]);
  });
});

describe('istio', () => {
  const native = 'sidecar.istio.io/nativeSidecar';
  const excluding = (port) => ({
    [native]: 'true',
    'traffic.sidecar.istio.io/excludeInboundPorts': port,
    'traffic.sidecar.istio.io/excludeOutboundPorts': port,
  });

  test("gives the stores' pods and every Job a native sidecar, which the bus goes past", () => {
    const { pods, byName, warningsOf } = synth({ istio: true }, everything);
    const ours = pods.filter(({ name }) => / (queue|cache|operated)\b/.test(name));
    expect(ours.length).toBeGreaterThan(20);
    expect(ours.filter(({ metadata }) => metadata.annotations?.[native] !== 'true')).toEqual([]);
    expect(byName['StatefulSet cache-0'].spec.template.metadata.annotations).toMatchObject(excluding('16379'));
    expect(byName['RedisCluster sharded'].metadata.annotations).toMatchObject({ ...excluding('17000'), team: 'shop' });
    expect(byName['RedisReplication replicated'].metadata.annotations).toMatchObject({ [native]: 'true' });
    expect(byName['Service queue-sentinel-headless'].spec).toMatchObject({
      clusterIP: 'None',
      selector: byName['StatefulSet queue-sentinel'].spec.selector.matchLabels,
      ports: [{ port: 26379 }],
    });
    expect(warningsOf('istio-operated-pods')).toMatchObject([{ construct: 'shop/operated' }]);
  });

  test('yields to podTemplate', () => {
    const podTemplate = { metadata: { annotations: { [native]: 'false' } } };
    const { pods } = synth({ istio: true }, (chart) => new Valkey(chart, 'queue', { auth, podTemplate }));
    expect(pods.map(({ metadata }) => metadata.annotations[native])).toEqual(['false']);
  });

  test('leaves no trace while it is off', () => {
    expect(JSON.stringify(synth({}, everything).byName)).not.toMatch(/istio|sentinel-headless/);
  });
});

test.each(['openShift', 'istio'])('%s takes only a flag', (prop) => {
  expect(errorsOf(newChart({ [prop]: 'yes' }).app)).toEqual([expect.stringContaining(`${prop} is 'yes'`)]);
});
