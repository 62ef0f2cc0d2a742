import { createHash } from 'node:crypto';
import { statusFormats } from '../../lib/cli/valkey-format';
import { delayOfGrowth } from '../../lib/cluster/valkey/grow';
import { lastBackupOf } from '../../lib/cluster/valkey/last-backup';
import { memberOf } from '../../lib/cluster/valkey/members';
import { tryNextToReplace } from '../../lib/cluster/valkey/onto-claims';
import { hasPasswords } from '../../lib/cluster/valkey/passwords';
import sample from '../fixtures/valkey/opsynth-valkey-status-1.json';

const info = (...lines: string[]) =>
  [
    'valkey_version:9.1.2',
    'used_memory:1572864',
    'maxmemory:1073741824',
    'db0:keys=7,expires=0',
    'db3:keys=2,expires=0',
    ...lines,
    '',
  ].join('\r\n');

describe('the status', () => {
  const where = { node: 'node1', ready: true };
  const answers = [
    {
      ...where,
      pod: 'cache-0-0',
      info: info(
        'role:master',
        'slave0:ip=10.0.0.21,port=6379,state=online,offset=952,lag=0,type=replica',
        'slave1:ip=10.0.0.2,port=6379,state=wait_bgsave,offset=0,lag=0',
        'master_repl_offset:3000',
      ),
      nodes:
        'a 10.0.0.9:6379@16379 master - 0 0 1 connected 200-16383\nb 10.0.0.1:6379@16379 myself,master - 0 0 2 connected 0-99 150 [7->-a]\n',
    },
    { ...where, pod: 'cache-0-1', ip: '10.0.0.21', info: info('role:slave', 'master_link_status:up') },
    { ...where, pod: 'cache-0-2', ip: '10.0.0.2', ready: false, info: info('role:slave', 'master_link_status:down') },
    { pod: 'cache-0-3', ready: false, info: 'there is no such pod' },
  ];
  const status = {
    namespace: 'shop',
    name: 'cache',
    members: answers.map((answer) => memberOf(answer, answers)),
    backup: { succeededAt: '2030-01-01T03:00:00Z' },
    problems: ['cache-0-3 does not answer: there is no such pod'],
    unchecked: [],
  };

  test('is a table', () => {
    expect(statusFormats.text(status, Date.parse('2030-01-01T08:30:00Z')).split('\n')).toEqual([
      'POD        ROLE     NODE   VERSION  MEMORY     KEYS  LAG          SLOTS',
      'cache-0-0  primary  node1  9.1.2    1.5Mi/1Gi  9     -            101',
      'cache-0-1  replica  node1  9.1.2    1.5Mi/1Gi  9     2Ki          -',
      'cache-0-2  replica  node1  9.1.2    1.5Mi/1Gi  9     not in sync  -',
      'cache-0-3  -        -      -        -          -     -            -',
      '',
      'Last backup: 5 h ago, at 2030-01-01T03:00:00Z.',
      'problem: cache-0-3 does not answer: there is no such pod',
    ]);
  });

  test('has the stored form as JSON', () => expect(JSON.parse(statusFormats.json(status))).toEqual(sample));

  test('knows the replica of a Valkey by its name', () => {
    const primary = {
      ...where,
      pod: 'q-0',
      info: info('role:master', 'slave0:ip=q-10.shop.svc,port=1,state=online,offset=5', 'master_repl_offset:5'),
    };
    const replica = (pod: string) =>
      memberOf({ ...where, pod, info: info('role:slave', 'master_link_status:up') }, [primary]);
    expect(replica('q-10')).toMatchObject({ follows: 'q-0', lagBytes: 0 });
    expect(replica('q-1').follows).toBeUndefined();
  });
});

describe('the last backup', () => {
  const ended = (name: string, type: string, time: string) => ({
    metadata: { name: `cache-${name}` },
    status: {
      conditions: [{ type, status: 'True', lastTransitionTime: time }],
      ...(type === 'Complete' && { completionTime: time }),
    },
  });

  test.each([
    [[], undefined, {}],
    [
      [ended('backup', 'Complete', '2'), ended('restore', 'Complete', '5'), ended('backups', 'Failed', '6')],
      '1',
      { succeededAt: '2' },
    ],
    [
      [ended('pre-upgrade', 'Complete', '2'), ended('backup-123', 'Failed', '3')],
      '1',
      { succeededAt: '2', failedAt: '3' },
    ],
    [[ended('backup', 'Failed', '3')], '4', { succeededAt: '4' }],
  ])('case %#', (jobs, lastSuccessfulTime, expected) => {
    expect(lastBackupOf('cache', jobs, { status: { lastSuccessfulTime } })).toEqual(expected);
  });
});

test('a pod has its passwords only once it has taken every key that the Secret has, and no other', () => {
  const items = [
    { key: 'password', path: 'password' },
    { key: 'password.spare', path: 'password-spare' },
  ];
  const pod = {
    spec: {
      containers: [],
      volumes: [{ name: 'secrets', projected: { sources: [{ secret: { name: 'a', items } }] } }],
    },
  };
  const line = (text: string, path: string) => `${createHash('sha256').update(text).digest('hex')}  /secrets/${path}\n`;
  const [one, both] = [line('old', 'password'), line('old', 'password') + line('new', 'password-spare')];
  const verdicts = (data: object) =>
    [one, both].map((taken) => hasPasswords(pod, taken, new Map([['a', { apiVersion: 'v1', kind: 'Secret', data }]])));
  expect(verdicts({ password: btoa('old'), other: btoa('x') })).toEqual([true, false]);
  expect(verdicts({ password: btoa('old'), 'password.spare': btoa('new') })).toEqual([false, true]);
  expect(verdicts({ password: btoa('new'), 'password.spare': btoa('old') })).toEqual([false, false]);
});

describe('a claim that is to grow to 2Gi', () => {
  const delay = (status: object) =>
    delayOfGrowth(
      { kind: 'PersistentVolumeClaim', metadata: { name: 'a' }, status: { capacity: { storage: '1Gi' }, ...status } },
      '2Gi',
    );
  const condition = (type: string) => ({ conditions: [{ type, status: 'True', message: 'out of quota' }] });
  const allocated = (storage: string) => ({ allocatedResources: { storage } });
  const infeasible = {
    ...condition('ControllerResizeError'),
    allocatedResourceStatuses: { storage: 'ControllerResizeInfeasible' },
  };

  test('is waited for until its volume has grown', () => {
    expect(delay({})).toEqual({ reason: 'it has 1Gi of 2Gi' });
    expect(delay({ capacity: { storage: '2048Mi' } })).toBeUndefined();
    expect(delay({ ...condition('FileSystemResizePending'), ...allocated('2Gi') })).toBeUndefined();
    expect(delay({ ...condition('FileSystemResizePending'), ...allocated('1500Mi') })).toBeDefined();
  });

  test('fails once its driver has given up on that size', () => {
    expect(() => delay({ ...infeasible, ...allocated('2Gi') })).toThrow(/cannot grow to 2Gi.*out of quota/);
    expect(delay({ ...infeasible, ...allocated('9Ti') })?.reason).toContain('out of quota');
  });
});

test.each([
  ['the first goes first', 'ready, ready', 0],
  ['then the next', 'ready claim new, ready', 1],
  ['none goes while another is not ready', 'claim new, ready', undefined],
  ['or is stopping', 'ready stopping, ready', undefined],
  ['or has yet to come back', 'absent, ready, ready', undefined],
  ['the only copy stays', 'ready, absent', undefined],
  ['one that a later deploy mends goes', 'claim, ready', 0],
  ['the StatefulSet rolls those that have claims', 'claim, ready claim', undefined],
])('moving onto claims: %s', (_, states, expected) => {
  const pods = states.split(', ').map((state, index) => ({
    state,
    metadata: {
      name: `cache-${index}`,
      labels: { 'controller-revision-hash': state.includes('new') ? 'new' : 'old' },
      ...(state.includes('stopping') && { deletionTimestamp: 'now' }),
    },
    spec: { volumes: [{ name: 'data', ...(state.includes('claim') && { persistentVolumeClaim: {} }) }] },
    status: { conditions: [{ type: 'Ready', status: state.includes('ready') ? 'True' : 'False' }] },
  }));
  const set = { spec: { replicas: pods.length }, status: { updateRevision: 'new' } };
  const present = pods.filter(({ state }) => state !== 'absent');
  expect(tryNextToReplace(set as never, present as never)).toBe(expected === undefined ? undefined : pods[expected]);
});
