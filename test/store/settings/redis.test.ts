import { Manifest, Redis, RedisCluster, RedisReplication, suppressFindings } from '../../../lib';
import { auth, operator } from '../../redis/support';
import { captureWarnings, configMap, errorsOf, newChart } from '../../support/objects';

const warnings = captureWarnings();

function errorsWith(Kind, props: object, ...others) {
  const { app, chart } = newChart();
  new Kind(chart, 'queue', { operator, auth, ...props });
  others.forEach((object, index) => suppressFindings(new Manifest(chart, `other-${index}`, object), 'no-schema'));
  return errorsOf(app);
}

const containing = (...texts: string[]) => texts.map((text) => expect.stringContaining(text));

describe.each([Redis, RedisReplication, RedisCluster])('dynamicConfig of %p', (Kind) => {
  const errorsOn = (line: string, props = {}) => errorsWith(Kind, { redisConfig: { dynamicConfig: [line] }, ...props });

  test.each([
    ['databases 24', 'cannot change this while it runs; move it to the file'],
    ['save ""', "quotes would be part of the value, so write 'save '"],
    ['maxmemory 1Gi', "use Redis' units"],
    ['maxclient 500', "did you mean 'maxclients'?"],
  ])('%j is refused once', (line, message) => {
    expect(errorsOn(line)).toEqual(containing(message));
  });

  test.each(['save ', 'save 900 1 300 10', 'notify-keyspace-events Ex', 'MaxClients 500'])('%j passes', (line) => {
    expect([...errorsOn(line), ...warnings]).toEqual([]);
  });

  test.each([
    ['maxmemory 2gb', { resources: { limits: { memory: '1Gi' } } }, '[store-maxmemory]'],
    ['search-timeout 100', {}, 'unless a loaded module adds it'],
    ['maxclient 500', { image: 'example.com/redis:8.2.5' }, 'may differ'],
  ])('%j with %j is a warning', (line, props, message) => {
    expect(errorsOn(line, props)).toEqual([]);
    expect(warnings).toEqual(containing(message));
  });
});

describe('the ConfigMap of additionalRedisConfig', () => {
  const redisConfig = { additionalRedisConfig: 'extra' };
  const holding = (text: string) => configMap('extra', { 'redis-additional.conf': text });
  const errorsOn = (text: string) => errorsWith(Redis, { redisConfig }, holding(text));

  test('comments, blank lines, tabs, CRLF and quotes read as the server reads them', () => {
    const text = '# it\'s tuned\r\n\r\n  save ""\r\ndatabases\t24  \r\nuser app on >secret ~app:* +@read';
    expect([...errorsOn(text), ...warnings]).toEqual([]);
  });

  test.each([
    [
      'hz 10\nmaxmemory-polcy noeviction',
      'on line 2 of ConfigMap shop/extra, at maxmemory-polcy, Redis 8.2.5 has no such directive',
    ],
    ['appendonly yes # keep the data', 'give one value'],
    ['save "900 1', 'a quote is not closed'],
    ['\uFEFF# tuned', 'byte order mark'],
    ['logfile /etc/redis/external.conf.d/log', 'is read-only'],
    ['user app on +@raed', "at word 4, Redis 8.2.5 has no such category; did you mean '@read'?"],
  ])('%j is refused', (text, message) => {
    expect(errorsOn(text)).toEqual(containing(message));
  });

  test('no word that may be a password is shown', () => {
    const errors = errorsOn('requirepas hunter2\nrequirepass hunter2 x\nuser app on hunter2');
    expect(errors).toEqual(Array(3).fill(expect.not.stringContaining('hunter2')));
  });

  test('a module that it loads makes an unknown name a warning', () => {
    expect(errorsOn('loadmodule /our.so\nour.setting 1')).toEqual([]);
    expect(warnings).toEqual(containing('unless a loaded module adds it'));
  });

  test('another key is never read', () => {
    expect(errorsWith(Redis, { redisConfig }, configMap('extra', { 'redis.conf': 'hz 10' }))).toEqual([]);
    expect(warnings).toEqual(containing("has no key 'redis-additional.conf'"));
  });

  test('one that is not in the app is left alone', () => {
    expect([...errorsWith(Redis, { redisConfig }), ...warnings]).toEqual([]);
  });

  test("a cluster's role has its own", () => {
    expect(errorsWith(RedisCluster, { redisFollower: { redisConfig } }, holding('hz fast'))).toEqual(
      containing('redisFollower.redisConfig.additionalRedisConfig: on line 1'),
    );
  });
});

test.each([
  ['user app on >secret ~* +@all\n\nuser off-duty off\n', []],
  ['user app on >secret ~* +@al', ["did you mean '@all'?"]],
  ['app on >secret', ["start each line with 'user'"]],
])('the ACL file %j in a Secret of the app', (text, expected) => {
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'acl' }, data: { 'user.acl': btoa(text) } };
  expect(errorsWith(Redis, { acl: { secret: { secretName: 'acl' } } }, secret)).toEqual(containing(...expected));
});

test("a cluster's Certificate needs the names of both roles' pods", () => {
  const spec = {
    secretName: 'tls',
    dnsNames: ['queue-leader.shop.svc', '*.queue-leader-headless.shop.svc.cluster.local'],
  };
  const certificate = { apiVersion: 'cert-manager.io/v1', kind: 'Certificate', metadata: { name: 'queue' }, spec };
  expect(errorsWith(RedisCluster, { tls: { secretName: 'tls' } }, certificate)).toEqual([]);
  expect(warnings).toEqual(containing('lacks the name *.queue-follower-headless.shop.svc.cluster.local'));
});

test.each([
  { redisConfig: { dynamicConfig: ['user bob on >hunter2'] } },
  { redisConfig: { dynamicConfig: ['Rename-Command CONFIG hunter2'] } },
  { redisConfig: { dynamicConfig: ['loadmodule /our.so password hunter2'] } },
  { redisConfig: { dynamicConfig: ['requirepass=hunter2'] } },
  { redisConfig: { dynamicConfig: ['primaryauth hunter2'] } },
  { config: { user: 'bob on >hunter2' } },
  { config: { 'rename-command': 'CONFIG hunter2' } },
  { config: { requirepas: 'hunter2 x"' } },
  { config: { 'requirepass hunter2': [] } },
])('%j is refused once, without the secret', (props) => {
  expect(errorsWith(Redis, props)).toEqual([expect.not.stringContaining('hunter2')]);
});

test.each([
  { env: [{ name: 'EXTERNAL_CONFIG_FILE', value: '/ours/redis.conf' }] },
  {
    storage: {
      volumeMount: {
        volume: [{ name: 'ours', configMap: { name: 'ours' } }],
        mountPath: [{ name: 'ours', mountPath: '/etc/redis/external.conf.d' }],
      },
    },
  },
])('the file of %j may load a module, so an unknown name is a warning', (props) => {
  expect(errorsWith(Redis, { ...props, redisConfig: { dynamicConfig: ['mymod.threads 4'] } })).toEqual([]);
  expect(warnings).toEqual(containing('unless a loaded module adds it'));
});

test('a wrong key of config hides no other mistake', () => {
  expect(errorsWith(Redis, { config: { 'maxmemory-polcy': 'x', 'bad key': 1 } })).toEqual(
    containing("each key is one setting's name", "did you mean 'maxmemory-policy'?"),
  );
});
