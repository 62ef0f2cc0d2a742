import { podScripts } from '../../../lib/valkey/replicated/scripts';
import { type FakeServer, runInPod, type Scene } from './fake-pod';

const empty: FakeServer = { standing: 'cold' };
const files = (term: number, offset: number, led = false): FakeServer => ({ standing: 'cold', term, offset, led });
const serving: FakeServer = { standing: 'serving', term: 7 };
const inSync = (follows: number): FakeServer => ({ standing: 'warm', term: 7, follows });
const orphan: FakeServer = { standing: 'warm', term: 7, offset: 50 };

test("the scripts are the released ones, since any change restarts every user's pods", () => {
  // Comments and indentation do not count. Change this only for a fault that is worth a rollout.
  expect(podScripts().digest).toMatchInlineSnapshot(`"c8411502e4"`);
});

test.each([
  ['opsynth-member 1 1798188016 1 4242 2\n', { 'appendonly.aof': '' }, '1798188016 1 4242 2'],
  // A snapshot may be older than the note says.
  ['opsynth-member 1 1798188016 1 4242 2\n', { 'dump.rdb': '' }, '1798188016 0 0 2'],
  ['opsynth-member 1 1798188016 1 4242 2\n', {}, '0 0 0 0'],
  ['', { 'dump.rdb': '' }, '1 0 0 0'],
])('the stored note %j beside %j gives the term, log, offset and last member %s', (note, data, expected) => {
  const scene = { members: [empty], self: 0, data: { ...data, 'opsynth-member': note } };
  expect(runInPod('read_note; echo $term $led $noted_offset $last_member', scene).stdout.trim()).toBe(expected);
});

describe('with no primary', () => {
  const candidates = (scene: Omit<Scene, 'self'>) =>
    [...scene.members.keys()].filter(
      (self) =>
        typeof scene.members[self] === 'object' &&
        /replica-priority 1 /.test(runInPod('tend_replica', { ...scene, self }).orders),
    );
  const down = { name: 0, down: true };

  test.each<[string, Omit<Scene, 'self'>, number[]]>([
    ['one server stands alone', { members: [empty] }, [0]],
    ['of new pods, the first stands', { members: [empty, empty] }, [0]],
    ['any files beat none', { members: [empty, files(1, 0)], sentinels: down }, [1]],
    ['a later term beats a longer log', { members: [files(6, 900, true), files(7, 5)] }, [1]],
    ["the primary's log beats a replica's later note", { members: [files(7, 90), files(7, 80, true)] }, [1]],
    ['of replicas, the one furthest ahead stands', { members: [empty, files(7, 80), files(7, 90)] }, [2]],
    ['nobody stands while a member is silent', { members: [files(7, 9), 'silent'], sentinels: down, seconds: 99 }, []],
    ['nor while one has no pod', { members: [empty, 'absent'], seconds: 99 }, []],
    [
      'except the last primary with its log',
      { members: [files(7, 9, true), 'silent'], sentinels: down, seconds: 99 },
      [0],
    ],
    [
      'a primary that is back leaves a running replica to Sentinel',
      { members: [files(7, 9, true), orphan], sentinels: down },
      [],
    ],
    ['which stands if Sentinel has not picked it', { members: [empty, orphan], sentinels: down, seconds: 20 }, [1]],
  ])('%s', (_, scene, expected) => expect(candidates(scene)).toEqual(expected));

  test('a candidate that the Sentinels do not name stays a replica, for them to promote', () => {
    const scene = { members: [empty, files(7, 9)], self: 1, sentinels: down };
    const { orders } = runInPod('tend_replica; now=$((now + 2)); tend_replica', scene);
    expect(orders.match(/^(REPLICAOF|SENTINEL).*/gm)?.slice(-2)).toEqual([
      'REPLICAOF 127.0.0.1 0',
      'SENTINEL FAILOVER queue',
    ]);
  });

  test('a server that waits for a broken pod turns ready, so that a rollout can reach that pod', () => {
    const scene: Scene = { members: ['silent', files(7, 9)], self: 1, sentinels: down, seconds: 20 };
    expect(runInPod('tend_replica; [ -n "$is_blocked" ]', scene).passed).toBe(true);
  });
});

describe('a starting server', () => {
  test('follows the primary that serves, and cannot be promoted yet', () => {
    const { orders } = runInPod('tend_replica', { members: [empty, serving], self: 0, sentinels: { name: 1 } });
    expect(orders).toContain('REPLICAOF queue-1 6379');
    expect(orders).not.toMatch(/replica-priority [1-9]/);
    // Not even by a Sentinel that still goes by the priority from before the restart.
    expect(orders.match(/[+-](replicaof|slaveof)\b/g)?.slice(-2)).toEqual(['-replicaof', '-slaveof']);
  });

  test('finds a primary that is being scaled away, past a gap and without its Service', () => {
    const data = { 'appendonly.aof': '', 'opsynth-member': 'opsynth-member 1 7 0 9 2\n' };
    const scene: Scene = { members: [files(7, 9), 'absent', serving], self: 0, replicas: 0, data };
    expect(runInPod('read_note; tend_replica', scene).orders).toContain('REPLICAOF queue-2.queue-headless 6379');
  });

  test('does not follow a primary that is not serving', () => {
    const members = [files(7, 9), { ...empty, isPrimary: true }];
    expect(runInPod('tend_replica', { members, self: 0, sentinels: { name: 1 } }).orders).not.toContain('REPLICAOF');
  });
});

describe('a replica whose link to a lost primary is still up', () => {
  const scene: Scene = { members: ['silent', inSync(0)], self: 1 };

  test('does not hide from the Sentinels once they have promoted it', () => {
    const promoted: Scene = { ...scene, members: ['silent', { ...orphan, isPrimary: true }], sentinels: { name: 1 } };
    const { orders } = runInPod('my_role=replica my_link=up my_upstream=0; tend_replica; tend_primary', promoted);
    expect(orders).not.toContain('-ping');
    expect(orders).toContain('+role');
  });

  test('asks that primary once, and then only the Sentinels', () => {
    const code = 'exec 3>&1; ask_member() { echo asked >&3; echo $1 silent; }; tend_replica; tend_replica';
    expect(runInPod(code, { ...scene, sentinels: { name: 0 } }).stdout).toBe('asked\n');
  });
});

describe('a primary', () => {
  const refuses = /min-replicas-to-write 100000/;

  test.each<[string, Omit<Scene, 'self'>, boolean]>([
    ['is cut off from all', { members: [serving, 'silent'] }, true],
    ['has lost its replica, but not the Sentinels', { members: [serving, 'silent'], sentinels: { name: 0 } }, false],
    ['has lost the Sentinels, but not its replica', { members: [serving, inSync(0)] }, false],
    ['has no Sentinels, and a replica that cannot be promoted', { members: [serving, empty] }, false],
  ])('refuses writes only if it may have been replaced: it %s', (_, scene, expected) => {
    const { orders } = runInPod('tend_primary; now=$((now + 5)); tend_primary', { ...scene, self: 0 });
    expect(refuses.test(orders)).toBe(expected);
  });

  test.each<[Scene['sentinels'], boolean]>([
    [{ name: 1 }, true],
    [{ name: 1, down: true }, false],
    [{ name: 1, epoch: 0 }, false],
  ])('waits out its lease unless the Sentinels have promoted another: %j', (sentinels, expected) => {
    const { orders } = runInPod('tend_primary', { members: [serving, 'silent'], self: 0, sentinels });
    expect(refuses.test(orders)).toBe(expected);
  });

  test.each<[string, Scene['members'][number], boolean, boolean]>([
    ['is back with its files', files(8, 9, true), true, false],
    ['has a claim and no pod', 'absent', true, false],
    ['is back empty', empty, true, true],
    ['has neither a claim nor a pod', 'absent', false, true],
  ])('that was replaced serves again only if no newer keys are left: the other %s', (_, other, hasClaim, serves) => {
    const scene = { members: [serving, other], self: 0, sentinels: { name: 1, down: true }, hasClaim, seconds: 5 };
    const { stdout, orders } = runInPod('tend_primary; now=$((now + 15)); tend_primary', scene);
    expect([stdout.includes('serving as the primary'), orders.includes('REPLICAOF 127.0.0.1 0')]).toEqual([
      serves,
      !serves,
    ]);
  });

  test('that Sentinel has promoted but not yet named stays a candidate while the old one has no pod', () => {
    const members: Scene['members'] = [{ ...orphan, isPrimary: true }, 'absent'];
    const scene = { members, self: 0, sentinels: { name: 1, down: true } };
    expect(runInPod('tend_primary; now=$((now + 5)); tend_primary', scene).orders).not.toContain('priority 0');
  });

  test('that hands back to the member that it had copied says at once that it is a replica in sync', () => {
    const demotion = 'my_role=replica my_link=up my_upstream=1; tend_replica';
    const scene = { members: [serving, { ...serving, term: 8 }], self: 0, sentinels: { name: 0 } };
    expect(runInPod(`joined=1; tend_primary; ${demotion}`, scene).orders).toMatch(/nodename warm-8-/);
  });

  test('that was replaced follows the new one, drops its clients, and cannot be promoted', () => {
    const scene = { members: [serving, { ...serving, term: 8 }], self: 0, sentinels: { name: 1 } };
    const { orders } = runInPod('tend_primary; now=$((now + 5)); tend_primary', scene);
    expect(orders).toMatch(/REPLICAOF queue-1 6379[^]*CLIENT KILL[^]*replica-priority 0/);
  });
});

describe('after SIGTERM, a primary', () => {
  const leave = (scene: Scene, seconds: number) =>
    runInPod(`tend_primary; may_go; now=$((now + ${seconds})); may_go; may_go`, scene);

  test('hands over through Sentinel, and waits', () => {
    const scene = { members: [serving, inSync(0)], self: 0, sentinels: { name: 0 } };
    expect(leave(scene, 3)).toMatchObject({
      passed: false,
      orders: expect.stringContaining('FAILOVER queue COORDINATED'),
    });
  });

  test('turns the proxies away before it asks, and lets them back in case no handover begins', () => {
    const { orders } = leave({ members: [serving, inSync(0)], self: 0, sentinels: { name: 0 } }, 3);
    expect(orders).toMatch(/-role\nSENTINEL FAILOVER queue COORDINATED\nACL SETUSER \S+ \+role\n/);
  });

  test('hands over by itself to the one other member, once the Sentinels are gone', () => {
    expect(leave({ members: [inSync(1), serving], self: 1 }, 3).orders).toContain('FAILOVER TO queue-0 6379');
  });

  test.each<[string, Scene, boolean]>([
    ['goes if it is the only server', { members: [serving], self: 0 }, true],
    ['waits for a replica that is still copying', { members: [serving, empty], self: 0 }, false],
    ['goes without a replica if it will come back to its claim', { members: [serving, 'silent'], self: 0 }, true],
    ['waits for one if it has no claim', { members: [serving, 'silent'], self: 0, hasClaim: false }, false],
    ['waits for one if it may be scaled away', { members: ['silent', serving], self: 1 }, false],
    [
      'does not hand over to one that is leaving',
      { members: [{ ...inSync(1), leaving: true }, serving], self: 1 },
      false,
    ],
  ])('%s', (_, scene, passed) => {
    const result = leave({ ...scene, sentinels: { name: scene.self } }, 60);
    expect(result).toMatchObject({ passed, orders: expect.not.stringContaining('FAILOVER') });
  });
});

describe('after SIGTERM, a replica', () => {
  test.each<[string, Omit<Scene, 'self'>, boolean]>([
    ['goes while its primary serves', { members: [serving, inSync(0)], sentinels: { name: 0 } }, true],
    ['stays if that has just failed', { members: [serving, inSync(0)], sentinels: { name: 0, down: true } }, false],
    ['stays if it has just been promoted', { members: [serving, inSync(0)], sentinels: { name: 1 } }, false],
    ['goes without a primary if it has a claim', { members: ['silent', orphan] }, true],
    ['stays without one if it has none', { members: ['silent', orphan], hasClaim: false }, false],
  ])('%s', (_, scene, passed) => {
    const seconds = scene.members[0] === 'silent' ? 60 : 0;
    const result = runInPod(`waited=${seconds}; replica_may_go`, { ...scene, self: 1 });
    expect(result.passed).toBe(passed);
    if (!passed) expect(result.orders).toBe('');
  });
});
