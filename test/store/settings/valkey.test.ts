import { ApiObject, App, Chart, JsonPatch, Testing } from 'cdk8s';
import { Manifest, suppressFindings, Valkey, ValkeyCluster, ValkeyOperator } from '../../../lib';
import { captureWarnings, errorsOf, findingsOf, newChart } from '../../support/objects';

const warnings = captureWarnings();
const base = { shards: 3, replicas: 1, auth: { secretName: 'password' } };

describe.each([
  ['without an operator', {}],
  ['with an operator', { operator: ValkeyOperator.installed() }],
])('%s', (_, mode) => {
  function errorsWith(props: object, change?: (cluster: ValkeyCluster, chart: Chart) => void) {
    const { app, chart } = newChart();
    const cluster = new ValkeyCluster(chart, 'cache', { ...base, ...mode, ...props });
    change?.(cluster, chart);
    return errorsOf(app);
  }
  const user = (rights: object) => ({ users: [{ name: 'app', ...rights }] });

  test.each([
    [{ config: { 'maxmemory-polcy': 'noeviction' } }, "has no such directive; did you mean 'maxmemory-policy'?"],
    [{ config: { 'maxmemory-policy': 'allkeys-lur' } }, "refuses this value; did you mean 'allkeys-lru'?"],
    [{ config: { 'replica-full-sync-buffer-limit': '1mb' } }, 'only Redis has it'],
    [
      { config: { 'hash-seed': 'a' }, image: 'mirror.example/valkey/valkey:9.0.3-alpine' },
      'use an image of 9.1.0 or later',
    ],
    [{ config: { 'active-expire-effort': 11 } }, 'use 1 to 10'],
    [{ config: { save: '900' } }, 'use pairs of seconds and changes'],
    [{ config: { logfile: '/var/log/valkey.log' } }, 'the root file system is read-only'],
    [user({ commands: { allow: ['@raed'] } }), "has no such category; did you mean '@read'?"],
    [user({ commands: { deny: ['dangerous'] } }), "did you mean '@dangerous'?"],
    [user({ keys: { readWrite: ['*'], readOnly: ['a:*'] } }), 'an earlier * allows all keys'],
    [user({ permissions: '(+get ~a' }), 'close the selector'],
  ])('%j is refused', (props, message) => {
    expect(errorsWith(props)).toEqual([expect.stringContaining(message)]);
  });

  test.each([
    [
      { config: { 'maxmemory-polcy': 'a' }, image: 'example.com/our-store:4' },
      'the image example.com/our-store:4 may differ',
    ],
    [{ config: { 'maxmemory-polcy': 'a' }, image: 'valkey/valkey:12.0.0' }, 'may differ'],
    [{ config: { loadmodule: '/search.so', 'search.reader-threads': 4 } }, 'unless a loaded module adds it'],
    [{ config: { maxmemory: '1gb' }, resources: { limits: { memory: '1Gi' } } }, 'use about 768mb'],
    [{ config: { pidfile: '/var/run/valkey.pid' } }, '[store-path]'],
    [user({ permissions: '~app:* +@read +@write' }), '[valkey-no-slot-map]'],
    [user({ permissions: '~app:* +@all -@slow' }), '[valkey-no-slot-map]'],
  ])('%j is a warning', (props, message) => {
    expect(errorsWith(props)).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining(message)]);
  });

  test.each([
    {
      config: { MaxMemory: '700MB', save: '', appendonly: true, logfile: '/data/server.log' },
      resources: { limits: { memory: '1Gi' } },
    },
    { config: { logfile: '/dev/stdout', 'client-output-buffer-limit': 'replica 256mb 64mb 60' } },
    user({ permissions: '~app:* +@read +cluster|slots (+set ~jobs:*)' }),
    user({ permissions: '~* +@all -@dangerous' }),
    user({ permissions: '+info +ping' }),
  ])('%j passes in silence', (props) => {
    expect([...errorsWith(props), ...warnings]).toEqual([]);
  });

  test('the value of an unknown directive is not shown', () => {
    expect(errorsWith({ config: { requirepas: 'hunter2' } })).toEqual([expect.not.stringContaining('hunter2')]);
  });

  test.each([
    { user: 'bob on >hunter2' },
    { 'rename-command': 'hunter2' },
    { 'rename-command': 'CONFIG "hunter2' },
    { requirepas: 'hunter2 x"' },
    { requirepas: ['hunter2'] },
    { 'requirepass=hunter2': true },
  ])('the config %j is refused once, without the secret', (config) => {
    expect(errorsWith({ config })).toEqual([expect.not.stringContaining('hunter2')]);
  });

  test('wrong keys of config hide no other mistake', () => {
    expect(errorsWith({ config: { 'maxmemory-polcy': 'x', 'bad key': 1, 'worse key': 1 } })).toEqual([
      expect.stringContaining('bad …'),
      expect.stringContaining('worse …'),
      expect.stringContaining("did you mean 'maxmemory-policy'?"),
    ]);
  });

  const misspelt = { name: 'b', commands: { allow: ['@raed'] } };
  test.each([
    [
      [{ name: '_x' }, misspelt],
      ['users[0].name', 'users[1].commands.allow[0]'],
    ],
    [
      [null, misspelt],
      ['users[0]', 'users[1].commands.allow[0]'],
    ],
    [
      [{ name: 'b', commands: { allow: ['+x', '@raed'] } }],
      ['users[0].commands.allow[0]', 'users[0].commands.allow[1]'],
    ],
    [[{ ...misspelt, name: '_x' }], ['users[0].name', 'users[0].commands.allow[0]']],
    [
      [{ name: '_x' }, { name: 'b' }, misspelt],
      ['users[0].name', 'users[2].name', 'users[2].commands.allow[0]'],
    ],
    [
      [{ name: '_x' }, { ...misspelt, nopass: true, resetpass: true }],
      ['users[0].name', 'users[1]', 'users[1].commands.allow[0]'],
    ],
  ])('each mistake in the users %j is reported once, at its index', (users, props) => {
    expect(errorsWith({ users }).map((error) => /users[^\s:]*/.exec(error)?.[0])).toEqual(props);
  });

  test('an image that a patch sets counts', () => {
    const patch = (cluster: ValkeyCluster) => {
      for (const object of cluster.node.findAll().filter(ApiObject.isApiObject)) {
        const path = { StatefulSet: '/spec/template/spec/containers/0/image', ValkeyCluster: '/spec/image' }[
          object.kind
        ];
        if (path) object.addJsonPatch(JsonPatch.add(path, 'example.com/our-store:4'));
      }
    };
    expect(errorsWith({ config: { 'our-setting': 1 } }, patch)).toEqual([]);
  });

  test('an error can be suppressed, for an image that is swapped after the synth', () => {
    const props = { config: { 'our-setting': 1 } };
    expect(errorsWith(props)).toEqual([expect.stringMatching(/\[store-config\]$/)]);
    expect(errorsWith(props, (cluster) => suppressFindings(cluster, 'store-config'))).toEqual([]);
  });

  test("cdk8s's own App refuses a wrong setting too", () => {
    const chart = new Chart(new App(), 'shop');
    new ValkeyCluster(chart, 'cache', { ...base, ...mode, config: { hz: 'fast' } });
    expect(findingsOf(() => Testing.synth(chart))).toMatchObject([{ rule: 'store-config', prop: 'config.hz' }]);
  });

  describe('a Certificate in the app', () => {
    const dnsNames =
      'operator' in mode
        ? ['valkey-cache.shop.svc.cluster.local', 'localhost']
        : ['*.shop.svc', '*.cache-headless.shop.svc.corp.example'];

    test.each([
      [{}, []],
      [{ usages: ['digital signature', 'server auth', 'client auth'] }, []],
      [{ usages: ['server auth'] }, ["lacks the usage 'client auth'"]],
      [
        { dnsNames: dnsNames.slice(0, 1) },
        ['operator' in mode ? 'the name localhost' : 'the name *.cache-headless.shop.svc.cluster.local'],
      ],
      [{ dnsNames: [], secretName: 'another' }, []],
    ])('with %j', (spec, expected) => {
      errorsWith({ tls: { secretName: 'tls' } }, (_cluster, chart) => {
        const certificate = { apiVersion: 'cert-manager.io/v1', kind: 'Certificate', metadata: { name: 'cache' } };
        suppressFindings(
          new Manifest(chart, 'certificate', { ...certificate, spec: { secretName: 'tls', dnsNames, ...spec } }),
          'no-schema',
        );
      });
      expect(warnings).toEqual(expected.map((text) => expect.stringContaining(text)));
    });
  });
});

test.each([0, 2])('a Valkey with %i replicas has the same checks, but for the slot map', (replicas) => {
  const { app, chart } = newChart();
  const users = [
    { name: 'app', permissions: '~app:* +@read' },
    { name: 'other', permissions: '+@raed' },
  ];
  new Valkey(chart, 'queue', { replicas, auth: base.auth, users, config: { apendonly: true } });
  expect(errorsOf(app)).toEqual([
    expect.stringContaining("did you mean 'appendonly'?"),
    expect.stringContaining("did you mean '@read'?"),
  ]);
  expect(warnings).toEqual([]);
});

test('a path through /var/run reaches the volume at /run', () => {
  const { app, chart } = newChart();
  new Valkey(chart, 'queue', { replicas: 2, auth: base.auth, config: { logfile: '/var/run/valkey/server.log' } });
  expect([...errorsOf(app), ...warnings]).toEqual([]);
});

describe("a narrowed default user under the operator's own image", () => {
  const narrowed = { permissions: '~* &* +@all -@dangerous' };
  function warningsWith(rights: object, props: object = {}) {
    const { app, chart } = newChart();
    const users = [{ name: 'default', ...rights }];
    new ValkeyCluster(chart, 'cache', { ...base, operator: ValkeyOperator.installed(), users, ...props });
    expect(errorsOf(app)).toEqual([]);
    return warnings.filter((each) => each.includes('[valkey-slots-cannot-move]'));
  }

  test.each([
    [narrowed, {}],
    [{ commands: { allow: ['@read', '@write', 'cluster|slots'] }, keys: { readWrite: ['*'] } }, {}],
    [{ permissions: '~* +@all -cluster +cluster|slots' }, { image: 'mirror.example/valkey/valkey:9.0.0-alpine' }],
  ])('%j with %j cannot move slots', (rights, props) => {
    expect(warningsWith(rights, props)).toEqual([expect.stringMatching(/users\[0\].*set image to 9\.0\.1 or later/)]);
  });

  test.each([
    [{}, {}],
    [{ permissions: '~* +@all -flushall' }, {}],
    [{ permissions: `${narrowed.permissions} +cluster|syncslots` }, {}],
    [{ permissions: `${narrowed.permissions} (+@admin)` }, {}],
    [narrowed, { image: 'valkey/valkey:9.0.1' }],
    [narrowed, { image: 'valkey/valkey:9.0' }],
    [narrowed, { containers: [{ name: 'server', image: 'valkey/valkey:9.1.2' }] }],
  ])('%j with %j can', (rights, props) => {
    expect(warningsWith(rights, props)).toEqual([]);
  });
});
