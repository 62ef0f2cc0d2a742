import { Chart } from 'cdk8s';
import { Valkey, ValkeyCluster } from 'opsynth';
import { ApiError } from '../../lib/cluster/api/api-error';
import { LiveObjects } from '../../lib/cluster/api/read-live';
import { Catalog } from '../../lib/cluster/plans/catalog';
import { chooseRelease } from '../../lib/cluster/releases/find-release';
import { chooseRevision, surplusOf } from '../../lib/cluster/releases/history';
import { findDataOwners } from '../../lib/cluster/releases/holds-data';
import { judgeLeftovers } from '../../lib/cluster/releases/leftovers';
import { inPruneOrder } from '../../lib/cluster/releases/prune';
import { lacksImage } from '../../lib/cluster/releases/rollout-watch';
import { Manifest } from '../../lib/construct/manifest';
import { identityOf } from '../../lib/kubernetes/object';
import { App } from '../../lib/output/app';
import { readSynthesizedFolder, readSynthesizedPlans } from '../../lib/output/synthesized-folder';
import { temporaryFolder } from '../support/temporary';
import { configMap, synthesized } from './plan-fixture';

beforeAll(() => ['warn', 'error'].forEach((method) => jest.spyOn(console, method as 'warn').mockImplementation()));

const mark = { 'opsynth.dev/app': 'shop/shop' };
const object = (apiVersion, kind, spec = {}, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { namespace: 'shop', name: 'thing', uid: 'abcdef01-2345', annotations: mark, ...metadata },
  spec,
});
const plain = (metadata = {}) => object('v1', 'ConfigMap', {}, metadata);
const custom = (kind, spec = {}) => object('example.com/v1', kind, spec);

function judge(objects, rules = {}, entry: (live) => object = () => ({})) {
  const entries = objects.map((live) => {
    const { namespace, name, uid } = live.metadata;
    return {
      apiVersion: live.apiVersion,
      kind: live.kind,
      namespace,
      name,
      uid: uid.slice(0, 8),
      since: 1,
      ...entry(live),
    };
  });
  return judgeLeftovers(entries, new LiveObjects(new Map(objects.map((live) => [identityOf(live), live]))), {
    id: 'shop/shop',
    alsoDelete: [],
    named: [],
    isCleanup: false,
    programUids: new Set(),
    stores: new Set(),
    dataOwners: new Map(),
    strangers: new Set(),
    residents: [],
    ...rules,
  });
}

describe('an object that has left the program', () => {
  const claims = { volumeClaimTemplates: [{}] };
  const deletesClaims = { ...claims, persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete' } };
  const namespace = object('v1', 'Namespace', {}, { name: 'shop', namespace: undefined });
  const helm = { ...mark, 'meta.helm.sh/release-name': 'web' };
  const unmarked = (manager) => plain({ annotations: {}, managedFields: [{ manager }] });
  test.each([
    ['a ConfigMap', 'prune', plain()],
    ['a StatefulSet, whose claims stay', 'prune', object('apps/v1', 'StatefulSet', claims)],
    ['a StatefulSet that takes its claims along', 'keep', object('apps/v1', 'StatefulSet', deletesClaims)],
    ['a claim', 'keep', object('v1', 'PersistentVolumeClaim')],
    ['a claim under --delete claims', 'prune', object('v1', 'PersistentVolumeClaim'), { alsoDelete: ['claims'] }],
    ['a claim under --delete crds', 'keep', object('v1', 'PersistentVolumeClaim'), { alsoDelete: ['crds'] }],
    ['a Namespace', 'keep', namespace],
    ['an empty Namespace under --delete all', 'prune', namespace, { alsoDelete: ['all'] }],
    ['a Namespace that is still in use', 'keep', namespace, { alsoDelete: ['all'], residents: [plain()] }],
    ['a resource with no data', 'prune', custom('Certificate', { resources: { 'ephemeral-storage': '1Gi' } })],
    ['a resource with storage deep inside', 'keep', custom('Kafka', { kafka: { storage: {} } })],
    ['a resource with claim templates', 'keep', custom('Search', { nodeSets: [{ volumeClaimTemplates: [] }] })],
    ['a resource with a volume', 'keep', custom('postgresql', { volume: { size: '1Gi' } })],
    ['a topic', 'keep', custom('KafkaTopic')],
    [
      'a resource that owns a claim',
      'keep',
      custom('Thing'),
      { dataOwners: new Map([['abcdef01-2345', 'it owns one']]) },
    ],
    ['a named topic', 'prune', custom('KafkaTopic'), { named: [{ kind: 'kafkatopic', name: 'thing' }] }],
    ['one that the record keeps', 'keep', plain(), {}, { policy: 'keep' }],
    ['one that was annotated by hand', 'keep', plain({ annotations: { ...mark, 'helm.sh/resource-policy': 'keep' } })],
    ['one that was made anew', 'disowned', plain(), {}, { uid: '00000000' }],
    ["one with another app's mark", 'disowned', plain({ annotations: { 'opsynth.dev/app': 'shop/other' } })],
    [
      'one that Helm has taken',
      'disowned',
      plain({ annotations: helm }),
      { named: [{ kind: 'ConfigMap', name: 'thing' }] },
    ],
    ['one whose mark was removed', 'disowned', unmarked('opsynth')],
    ['one that the runner applied before there were marks', 'prune', unmarked('opsynth'), {}, { unmarked: true }],
    ['one that a killed run never came to adopt', 'disowned', unmarked('kubectl'), {}, { unmarked: true }],
    ['one that the program has under another name', 'gone', plain(), { programUids: new Set(['abcdef01-2345']) }],
  ] as [string, string, object, object?, object?][])('%s: %s', (...[, fate, live, rules, entry]) => {
    expect(judge([live], rules, () => entry ?? {})[0].fate).toBe(fate);
  });

  test('stays if a kept one refers to it', () => {
    const secrets = ['login', 'other'].map((name) => object('v1', 'Secret', {}, { name }));
    const leftovers = judge([custom('Database', { credentials: { name: 'login' } }), ...secrets]);
    expect(leftovers.map(({ fate }) => fate)).toEqual(['keep', 'keep', 'prune']);
  });
});

describe('a custom resource that has left the program', () => {
  const global = object('example.com/v1', 'Thing', {}, { namespace: undefined });
  const claim = object('v1', 'PersistentVolumeClaim', {}, { namespace: 'far', ownerReferences: [global.metadata] });
  const list = async () => [claim];
  const forbidden = () => Promise.reject(new ApiError('forbidden', false, 403));
  test.each([
    ['is cluster-scoped and owns a claim somewhere', 'keep', global, list],
    ['is cluster-scoped and owns nothing', 'prune', global, async () => []],
    ['owns nothing in its namespace', 'prune', custom('Thing'), list],
    ['may own what the user cannot list', 'keep', custom('Thing'), forbidden],
    ['is cluster-scoped, and the user cannot list everywhere', 'keep', global, forbidden],
  ])('and %s: %s', async (_, fate, live, listEverywhere) => {
    const list = async ({ metadata }) =>
      (await listEverywhere()).filter((each) => each.metadata.namespace === metadata.namespace);
    const dataOwners = await findDataOwners({ list, listEverywhere } as never, [live]);
    expect(judge([live], { dataOwners })[0].fate).toBe(fate);
  });
});

describe('a part of a Valkey that has left the program', () => {
  function judgeStore(props, rules = {}, only = /./) {
    const { deployed } = readSynthesizedFolder(
      synthesized((chart) =>
        props.replicas
          ? new Valkey(chart, 'cache', { auth: 'none', ...props })
          : new ValkeyCluster(chart, 'cache', { auth: 'none', shards: 3, ...props }),
      ),
    );
    const left = deployed.filter(({ object }) => only.test(object.metadata.name));
    const objects = left.map(({ object: { metadata, ...rest } }) => ({
      ...rest,
      metadata: { ...metadata, uid: metadata.name, annotations: { ...metadata.annotations, ...mark } },
    }));
    return judge(objects, rules, (live) => ({ policy: left[objects.indexOf(live)].prune ? undefined : 'no-prune' }));
  }
  const fatesOf = (leftovers) => [...new Set(leftovers.map(({ fate }) => fate))];
  const stores = new Set(['shop/cache']);

  test('goes with the whole store if its data is on claims, the headless Service first', () => {
    const leftovers = judgeStore({ persistence: { size: '1Gi' } });
    expect(fatesOf(leftovers)).toEqual(['prune']);
    expect(inPruneOrder(leftovers)[0].entry.name).toBe('cache-headless');
  });

  test('stays with the whole store if its pods have the only copy, unless that is asked for', () => {
    expect(fatesOf(judgeStore({ networkPolicy: true }))).toEqual(['keep']);
    expect(fatesOf(judgeStore({ replicas: 1 }))).toEqual(['keep']);
    expect(fatesOf(judgeStore({}, { alsoDelete: ['all'] }))).toEqual(['prune']);
  });

  test.each([
    [{}, {}],
    [{ pruneShards: true }, {}],
    [{}, { alsoDelete: ['all'], named: [{ kind: 'StatefulSet', name: 'cache-2' }] }],
  ])('stays if it is a shard that still has slots: %j %j', (props, rules) => {
    const shard = (more) => judgeStore(props, { stores, ...rules, ...more }, /^cache-2$/);
    expect(shard({})).toMatchObject([{ fate: 'prune', needsDraining: true }]);
    expect(shard({ undrained: new Map([['cache-2', 'it has slots']]) })).toMatchObject([{ fate: 'keep' }]);
  });

  test("stays if it is an earlier version of a running store's scripts", () => {
    expect(fatesOf(judgeStore({}, { stores, alsoDelete: ['all'] }, /-scripts-/))).toEqual(['keep']);
  });
});

describe('the record of an app', () => {
  function catalogOf(...namespaces: (string | undefined)[]) {
    const outdir = temporaryFolder();
    const app = new App({ outdir, name: 'shop' });
    for (const namespace of namespaces)
      new Manifest(new Chart(app, `in-${namespace}`, { namespace }), 'map', configMap('a'));
    app.synth();
    return new Catalog(readSynthesizedPlans(outdir));
  }
  const recordOf = (...namespaces: string[]) => ({
    id: `${namespaces[0]}/shop`,
    name: 'shop',
    namespace: namespaces[0],
    revisions: [],
    inventory: namespaces.map((namespace) => ({ apiVersion: 'v1', kind: 'ConfigMap', namespace, name: 'a', since: 1 })),
  });

  test('is found after its charts have changed places', () => {
    expect(chooseRelease([recordOf('a', 'b')], catalogOf('b', 'a'), 'default').own.id).toBe('a/shop');
  });

  test('is not that of a copy in another namespace, although the two share an object', () => {
    const { own } = chooseRelease([recordOf('staging', 'shared')], catalogOf('production', 'shared'), 'default');
    expect(own).toMatchObject({ id: 'production/shop', inventory: [] });
  });

  test.each([[['web']], [['web', 'worker']]])(
    'is not taken by a copy that names one of its objects, beside %j',
    (names) => {
      const record = recordOf('production');
      record.inventory.push(...names.map((name) => ({ ...record.inventory[0], name })));
      const { own, others } = chooseRelease([record], catalogOf('staging', 'production'), 'default');
      expect([own.id, others]).toEqual(['staging/shop', [record]]);
    },
  );

  test('is found after the first of its two charts has gone', () => {
    expect(chooseRelease([recordOf('a', 'b')], catalogOf('b'), 'default').own.id).toBe('a/shop');
  });

  test("is one for each context's namespace if the app names none", () => {
    const idIn = (namespace) => chooseRelease([], catalogOf(undefined), namespace).own.id;
    expect([idIn('staging'), idIn('production')]).toEqual(['staging/shop', 'production/shop']);
  });
});

describe('the history', () => {
  const recordOf = (outcomes: string[], more = {}) =>
    ({
      id: 'shop/shop',
      revisions: outcomes.map((outcome, index) => ({ number: index + 1, outcome })),
      ...more,
    }) as never;

  test('keeps the last good revision beyond its limit', () => {
    const record = recordOf(['deployed', 'deployed', 'failed', 'failed', 'failed'], { keptRevisions: 2 });
    expect(surplusOf(record).map(({ number }) => number)).toEqual([1, 3]);
  });

  test.each([
    [['deployed', 'deployed'], 1],
    [['deployed', 'deployed', 'failed'], 2],
    [['deployed', 'failed', 'deployed'], 1],
    [['deployed', 'failed', 'running'], 1],
  ])('goes back from %j to %i', (outcomes, number) => {
    expect(chooseRevision(recordOf(outcomes)).number).toBe(number);
  });

  test('has no way back from the first good revision', () => {
    expect(() => chooseRevision(recordOf(['failed', 'deployed']))).toThrow('no good revision before 2');
  });
});

test("a missing image fails a deploy early only if it is that deploy's own", () => {
  const template = (image) => ({ containers: [{ name: 'main', image }] });
  const pod = (reason) =>
    ({
      spec: template('bad'),
      status: { containerStatuses: [{ name: 'main', state: { waiting: { reason } } }] },
    }) as never;
  expect(lacksImage(pod('ImagePullBackOff'), template('bad'))).toBe(true);
  expect(lacksImage(pod('ImagePullBackOff'), template('mended'))).toBe(false);
  expect(lacksImage(pod('ContainerCreating'), template('bad'))).toBe(false);
});
