import fc from 'fast-check';
import { valkeyFields } from '../../lib/valkey/checks';
import { errorsOf } from './operator/support';

const user = (fields: object) => ({ users: [{ name: 'app', ...fields }] });

describe.each([
  ['with an operator', {}],
  ['without one', { operator: undefined }],
])('%s', (_, mode) => {
  test.each<[object, string]>([
    [{ shards: undefined }, 'shards: this is required'],
    [{ shards: '3' }, "shards is '3'; use a whole number from 1 to 16384"],
    [{ replicas: -1 }, 'replicas is -1'],
    [{ replica: 1 }, "replica: there is no such prop; did you mean 'replicas'?"],
    [{ networking: {} }, 'networking: use tls'],
    [{ auth: undefined }, 'auth: this is required'],
    [{ auth: {} }, 'auth.secretName: this is required'],
    [{ auth: { secretName: 'My Secret' } }, "auth.secretName is 'My Secret'"],
    [{ image: 'valkey/valkey:8.1.3-alpine' }, 'need Valkey 9.0 or later'],
    [{ image: 'docker.io/library/redis:7' }, 'need Valkey 9.0 or later'],
    [{ persistence: { size: '1GB' } }, "persistence.size is '1GB'"],
    [{ persistence: { size: '500m' } }, "persistence.size is '500m'"],
    [{ exporter: { enable: true } }, "did you mean 'enabled'?"],
    [{ scheduling: { node: { spread: { shard: { mode: 'required' } } } } }, "did you mean 'Required'?"],
    [{ labels: { team: 'a b' } }, "labels.team is 'a b'"],
    [{ config: { loglevel: 'notice\nprotected-mode no' } }, 'would start another directive'],
    [{ config: { loglevel: 'notice\rsave 1 1' } }, 'would start another directive'],
    [{ config: { 'save 1': '1' } }, "a key is one directive's name"],
    [{ config: { logfile: '"a\\"' } }, 'a quote is not closed'],
    [{ config: { maxmemory: '1Gi' } }, "use Valkey's units"],
    [{ config: { 'maxmemory-policy': 'allkey-lru' } }, "did you mean 'allkeys-lru'?"],
    [{ config: { hz: NaN } }, 'config.hz: use text, a number or a boolean'],
    [{ config: { hz: 1, HZ: 2 } }, 'keep one of the two'],
    [{ config: { Include: '/data/more.conf' } }, 'another file could set anything'],
    [{ users: [{ name: '_operator' }] }, 'a leading underscore'],
    [{ users: [{ name: 'app' }, { name: 'app' }] }, 'define each user once'],
    [{ users: [{ name: 'me@example.com' }] }, 'cannot be a key of a Secret'],
    [user({ keys: { readOnly: ['a +@all'] } }), 'would start another rule'],
    [user({ commands: { allow: ['+get'] } }), 'without a sign'],
    [user({ permissions: '+get\nuser other on' }), 'use one line'],
    [user({ permissions: '+get set' }), 'word 2 is no ACL rule'],
    [user({ nopass: true, passwordSecret: {} }), 'exclude each other'],
    [user({ name: 'default', nopass: true }), 'differs from auth'],
    [user({ name: 'default', permissions: 'nopass' }), 'logins are not set here'],
    [{ auth: 'none', ...user({ name: 'default', passwordSecret: { name: 'other' } }) }, 'differs from auth'],
  ])('%j is refused', (props, message) => expect(errorsOf({ ...mode, ...props })).toContain(message));

  test.each([
    { auth: 'hunter2' },
    { auth: { password: 'hunter2' } },
    { config: { requirepass: 'hunter2' } },
    { config: { 'requirepass hunter2': '' } },
    user({ permissions: '>hunter2 +@all' }),
    user({ password: 'hunter2' }),
  ])('%j is refused without printing the password', (props) => {
    const report = errorsOf({ ...mode, ...props });
    expect(report).toContain('shop/sessions');
    expect(report).not.toContain('hunter2');
  });

  test.each([
    { config: { save: '900 1 300 10', 'proc-title-template': '"{title} isn\'t \\"x\\""', maxmemory: 0 } },
    user({ permissions: '(+get ~a:*) %R~b:* allchannels +cluster|slots' }),
    { image: 'registry.example.com:5000/team/store:7' },
  ])('%j is accepted', (props) => expect(errorsOf({ ...mode, ...props })).toBe(''));
});

test('no value of any prop ends in a TypeError', () => {
  const field = fc.constantFrom(
    ...[
      'name',
      'image',
      'env',
      'ports',
      'volumeMounts',
      'mountPath',
      'command',
      'args',
      'exec',
      'httpGet',
      'valueFrom',
    ],
    ...['readiness', 'readinessProbe', 'securityContext', 'capabilities', 'resources', 'limits', 'affinity', 'node'],
    ...['podAntiAffinity', 'tolerations', 'size', 'secretName', 'keys', 'constructor', '$patch', 'lifecycle'],
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, 0, 1.5, '', 'server', 'delete'),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(field, tie('value'), { maxKeys: 2, noNullPrototype: true }),
    ),
  }));
  const patch = fc.tuple(fc.constantFrom('server', 'metrics-exporter', 'side'), field, value);
  const props = fc.oneof(
    fc.tuple(fc.constantFrom(...Object.keys(valkeyFields)), value).map(([key, given]) => ({ [key]: given })),
    patch.map(([name, key, given]) => ({ containers: [{ image: 'busybox:1.35', [key]: given, name }] })),
  );
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => undefined);
  fc.assert(
    fc.property(props, (given) => {
      const report = errorsOf(given);
      expect(report).toMatch(/^$|shop\/sessions/);
      expect(report).not.toMatch(/TypeError|Cannot read|is not (a function|iterable)/);
    }),
    { seed: 2, numRuns: 300 },
  );
  warn.mockRestore();
});
