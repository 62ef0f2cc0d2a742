import { join } from 'node:path';
import { RedisCluster, RedisOperator, Valkey, ValkeyCluster, ValkeyOperator } from 'opsynth';
import { formatText } from '../../lib/diff/format';
import { formatJson } from '../../lib/diff/json';
import { readManifests } from '../../lib/yaml/manifest-files';
import { captureWarnings, newChart } from '../support/objects';
import { compare, dangersOf, startingWith } from './support';
import { changed } from './updates';

captureWarnings();

function objectsOf(Store, props) {
  const { app, chart } = newChart();
  new Store(chart, 'cache', { auth: 'none', exporter: false, persistence: { size: '1Gi' }, ...props });
  return app.synthObjects();
}

const cluster = (props = {}) => objectsOf(ValkeyCluster, { shards: 1, replicas: 1, ...props });
const [tls, auth] = [{ secretName: 'certificate' }, { secretName: 'password' }];
const restart = 'restart: its pods restart';
const newScripts = `${restart} because this version of opsynth changed its scripts`;

function withOtherScripts(objects) {
  const [, digest] = /cache-scripts-(\w+)/.exec(JSON.stringify(objects));
  return JSON.parse(JSON.stringify(objects).replaceAll(digest, '0123'));
}

describe('Valkey without an operator', () => {
  test.each([
    [{}, { tls }, ['impossible: a rollout cannot turn tls on', restart]],
    [{ tls }, {}, ['impossible: a rollout cannot turn tls off', restart]],
    [{ replicas: 0 }, { replicas: 0, auth }, ['impossible: a rollout cannot turn auth on', restart]],
    [{ auth }, {}, ['impossible: a rollout cannot turn auth off', restart]],
    [{}, { persistence: false }, ['impossible: a rollout cannot turn persistence off', restart]],
    [{ persistence: false }, {}, ['ignored: the plan runner moves its pods onto claims', restart]],
    [
      { replicas: 0, persistence: false },
      {},
      ['impossible: a rollout cannot turn persistence on, since no replica', 'removal', restart],
    ],
    [{}, { auth, passwordOptional: true }, [restart]],
    [{ auth, passwordOptional: true }, { auth }, [restart]],
    [{ auth }, { auth, passwordOptional: true }, [restart]],
    [{ auth, passwordOptional: true }, {}, [restart]],
    [{}, { config: { 'maxmemory-policy': 'allkeys-lru' } }, []],
    [{}, { persistence: { size: '512Mi' } }, ['impossible: a rollout cannot lower persistence.size']],
    [
      {},
      { persistence: { size: '2Gi', storageClassName: 'fast' } },
      ['impossible: a rollout cannot change persistence.storageClassName'],
    ],
    [{}, { persistence: { size: '2Gi' } }, ['ignored: the plan runner grows its claims']],
    [{}, { persistence: { size: '1024Mi' } }, []],
    [
      {},
      { persistence: { size: '1Gi', storageClassName: 'fast' } },
      ['impossible: a rollout cannot change persistence.storageClassName'],
    ],
    [
      { image: 'valkey/valkey:10.0.0' },
      { image: 'r.test:5000/valkey:9.1-alpine' },
      ['impossible: Valkey 9 may', restart],
    ],
    [{ image: 'valkey/valkey:9.1.0' }, { image: 'valkey/valkey:9.0.3' }, [restart]],
    [{ image: 'mine:12' }, { image: 'mine:11' }, [restart]],
    [{ tls }, { tls: { secretName: 'other' } }, [restart]],
    [{ auth }, { auth: { secretName: 'other' } }, [`${restart} with another Secret or key for auth`]],
    [
      { replicas: 0, persistence: false },
      { replicas: 0, persistence: false, config: { databases: 20 } },
      ['removal: it has no replica and no volume', restart],
    ],
    [{}, { shards: 2, replicas: 2 }, []],
  ])('from %j to %j', (before, after, expected) => {
    expect(dangersOf(cluster(before), cluster(after))).toEqual(startingWith(...expected));
  });

  test('a changed setting shows as its lines, and is not put down to the scripts', () => {
    const text = formatText(compare(cluster({ config: { databases: 20 } }), cluster({ config: { databases: 30 } })));
    expect(text).toContain('[opsynth.dev/valkey.conf]: changed\n      - databases 20\n      + databases 30\n');
    expect(text).not.toContain('scripts');
  });

  const released = readManifests([join(__dirname, '../fixtures/diff/first-release.yaml')]).map(({ object }) => object);

  test('a store of the first release is known, and its scripts are named but not shown', () => {
    expect(dangersOf(released, cluster())).toEqual([newScripts]);
    expect(dangersOf(released, cluster({ tls }))).toEqual(
      startingWith('impossible: a rollout cannot turn tls', newScripts),
    );
    const changes = compare(released, cluster());
    expect(formatText(changes)).toContain('data[live.sh]: removed');
    expect(formatText(changes) + formatJson(changes, [])).not.toMatch(/common\.sh|PING/);
  });

  test("other scripts are the reason for the restart, and the old ones' ConfigMap is no danger", () => {
    expect(dangersOf(withOtherScripts(cluster()), cluster())).toEqual([newScripts]);
  });
});

describe('Valkey with one primary', () => {
  const single = (props = {}) => objectsOf(Valkey, props);
  const worst = (before, after) => dangersOf(before, after).filter((each) => each !== restart);

  test.each([
    [{ replicas: 1 }, { replicas: 1, tls }, ['impossible: a rollout cannot turn tls on']],
    [{ replicas: 2, auth }, { replicas: 2 }, ['impossible: a rollout cannot turn auth off']],
    [{}, { replicas: 1, tls }, ['impossible: a rollout cannot turn tls on']],
    [{}, { tls, auth }, []],
    [{ persistence: false }, { persistence: false, tls }, ['removal: it has no replica and no volume']],
    [{}, { persistence: false }, ['impossible: a rollout cannot turn persistence off']],
    [{}, { persistence: { size: '2Gi' } }, ['ignored: the plan runner grows its claims']],
    [{}, { replicas: 2 }, []],
    [{ replicas: 1 }, {}, ['removal: without its Sentinels']],
  ])('from %j to %j', (before, after, expected) => {
    expect(worst(single(before), single(after))).toEqual(startingWith(...expected));
  });

  test('cannot become a cluster of the same name, nor the reverse', () => {
    expect(worst(single(), cluster())).toContainEqual(
      startingWith('impossible: a rollout cannot turn a Valkey into')[0],
    );
    expect(worst(cluster(), single())).toContainEqual(
      startingWith('impossible: a rollout cannot turn a ValkeyCluster')[0],
    );
  });

  test('other scripts are the reason why servers, Sentinels and proxies restart', () => {
    const now = single({ replicas: 1 });
    expect(dangersOf(withOtherScripts(now), now)).toEqual([newScripts, newScripts, newScripts]);
  });
});

test.each([
  ['Valkey', ValkeyCluster, ValkeyOperator, { tls }],
  ['Redis', RedisCluster, RedisOperator, { tls }],
  ['Redis', RedisCluster, RedisOperator, { auth }],
])('under the %s operator, a switch that splits old pods from new needs volumes (%#)', (_, Store, Operator, on) => {
  const removals = (props) => {
    const base = { operator: Operator.installed(), shards: 3, replicas: 1, ...props };
    return dangersOf(objectsOf(Store, base), objectsOf(Store, { ...base, ...on })).filter((each) =>
      /^removal/.test(each),
    );
  };
  expect(removals({ persistence: undefined })).toEqual(startingWith('removal: it has no volume'));
  expect(removals({})).toEqual([]);
});

describe("the Redis operator's resources", () => {
  const [redis] = objectsOf(RedisCluster, { operator: RedisOperator.installed(), clusterSize: 3 });
  const claim = 'spec.storage.volumeClaimTemplate.spec';
  const image = 'spec.kubernetesConfig.image';
  const recreates = { 'metadata.annotations': { 'redis.opstreelabs.in/recreate-statefulset': 'true' } };
  const likely = 'restart: its operator is likely';

  test.each([
    [{ [`${claim}.storageClassName`]: 'fast' }, [`ignored: the change of ${claim}.storageClassName has no effect`]],
    [{ [`${claim}.accessModes`]: ['ReadWriteMany'], ...recreates }, [`ignored: the change of ${claim}.accessModes`]],
    [{ [`${claim}.resources.requests.storage`]: '512Mi' }, [`ignored: the change of ${claim}.resources`]],
    [{ [`${claim}.resources.requests.storage`]: '2Gi' }, []],
    [{ 'spec.storage.nodeConfVolume': false }, ['ignored: turning spec.storage.nodeConfVolume off']],
    [
      { 'spec.persistenceEnabled': false },
      ['removal: spec.persistenceEnabled goes', 'ignored: turning the data volume off'],
    ],
    [{ 'spec.podManagementPolicy': 'Parallel' }, ['ignored: the change of spec.podManagementPolicy']],
    [{ 'spec.podManagementPolicy': 'Parallel', ...recreates }, []],
    [{ 'spec.podManagementPolicy': 'OrderedReady' }, []],
    [{ 'spec.kubernetesConfig.redisSecret': { name: 'a', key: 'b' } }, [likely]],
    [{ [image]: 'quay.io/opstree/redis:v7.0.15' }, ['impossible: quay.io/opstree/redis:v7.0.15 cannot read', likely]],
    [{ [image]: 'quay.io/opstree/redis:v8.2.1' }, [likely]],
  ])('%j', (values, expected) => {
    expect(dangersOf([redis], [changed(redis, values)])).toEqual(startingWith(...expected));
  });
});
