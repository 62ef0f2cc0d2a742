import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { podScripts } from '../../../lib/valkey/cluster/scripts';
import { describeWith, setting } from '../../support/settings';
import { type FakeNode, nodesConf, runInPod, type Scene } from './fake-pod';

const low = '0-8191';
const high = '8192-16383';
const primary = { id: 'a', pod: '0-0', slots: low, offset: 100 };
const replica = { id: 'b', pod: '0-1', primary: 'a', offset: 100 };
const others = [
  { id: 'c', pod: '1-0', slots: high },
  { id: 'd', pod: '1-1', primary: 'c' },
];
const dead = { ...primary, dead: true };
const orphan = { ...replica, linkDown: 3 };
const fresh = (id: string, pod: string) => ({ id, pod });
const scene = (...nodes: FakeNode[]) => ({ nodes });

test("the scripts are the released ones, since any change restarts every user's pods", () => {
  // Comments and indentation do not count. Change this only for a fault that is worth a rollout.
  expect(podScripts().digest).toMatchInlineSnapshot(`"9d5fe52aa2"`);
});

describe("the decisions of a Valkey pod's scripts", () => {
  // A list of commands, such as "dash,busybox sh".
  describe.each((process.env.OPSYNTH_TEST_SHELLS ?? 'sh').split(','))('under %s', (shell) => {
    const takeover = ['self CLUSTER FAILOVER FORCE', 'self CLUSTER FAILOVER TAKEOVER'];
    const third = (offset: number) => ({ ...orphan, id: 'f', pod: '0-2', offset });
    const afterCrash = [orphan, dead, fresh('e', '0-0'), ...others, { id: '9', pod: '1-2', primary: 'c' }];

    test.each<[string, Scene, string[]]>([
      ['a healthy cluster is left alone', scene(primary, replica, ...others), []],
      [
        'the first pod shares out the slots',
        scene(fresh('a', '0-0'), fresh('b', '0-1'), fresh('c', '1-0'), fresh('d', '1-1')),
        ['a CLUSTER ADDSLOTSRANGE 0 8191', 'c CLUSTER ADDSLOTSRANGE 8192 16383'],
      ],
      ['but not while a pod is silent', scene(fresh('a', '0-0'), fresh('b', '0-1'), fresh('c', '1-0')), []],
      [
        'and only those that are free',
        scene(fresh('a', '0-0'), replica, { id: 'c', pod: '1-0', slots: '1-9 11-16000' }, fresh('d', '1-1')),
        ['a CLUSTER ADDSLOTSRANGE 0 0 10 10 16001 16383'],
      ],
      [
        "a new pod follows its shard's primary",
        scene(fresh('b', '0-1'), primary, ...others),
        ['self CLUSTER REPLICATE a'],
      ],
      ['a replica waits for a primary that may return', scene(orphan, dead, ...others), []],
      ['and succeeds one that was replaced', scene(orphan, dead, fresh('e', '0-0'), ...others), takeover],
      [
        'or one that was scaled away, even after a restart of its own',
        {
          nodes: [
            { ...replica, pod: '0-0', linkDown: -1 },
            { ...dead, pod: '0-1' },
          ],
          shards: 1,
          replicas: 0,
        },
        takeover,
      ],
      ['unless another has more', { nodes: [...afterCrash, third(101)], replicas: 2 }, []],
      ['or is silent', { nodes: afterCrash, replicas: 2 }, []],
      ['of equals, the first does', { nodes: [...afterCrash, third(100)], replicas: 2 }, takeover],
      ['a dead primary is not forgotten while it has a replica', scene(...others, orphan, dead, fresh('e', '0-0')), []],
      ['nor while its replica is silent', scene(...others, dead, fresh('e', '0-0')), []],
      [
        'but once every copy is lost',
        scene(...others, dead, fresh('e', '0-0'), fresh('f', '0-1')),
        ['self CLUSTER FORGET a'],
      ],
      [
        'a removed shard with slots and a claim is never forgotten',
        {
          nodes: [primary, replica, { id: 'c', pod: '1-0', slots: high, dead: true }],
          shards: 1,
          env: { VALKEY_CLAIM: 'true' },
        },
        [],
      ],
      [
        'a new shard takes slots',
        {
          nodes: [
            fresh('e', '2-0'),
            { id: 'f', pod: '2-1', primary: 'e' },
            { ...primary, leaving: true },
            replica,
            ...others,
          ],
          shards: 3,
        },
        ['c CLUSTER MIGRATESLOTS SLOTSRANGE 15360 16383 NODE e'],
      ],
      ['but not before it has a replica', { nodes: [fresh('e', '2-0'), primary, replica, ...others], shards: 3 }, []],
      [
        'and a pod that still has the old size does not take them back',
        { nodes: [primary, replica, ...others], shards: 1 },
        [],
      ],
      [
        'a removed shard gives its slots away',
        { nodes: [...others, primary, replica], shards: 1 },
        ['self CLUSTER MIGRATESLOTS SLOTSRANGE 15360 16383 NODE a'],
      ],
    ])('%s', (_, given, orders) => {
      expect(runInPod(shell, 'look; mend_membership; assign_free_slots; balance', given).orders).toEqual(orders);
    });

    const stopping = (node: FakeNode) => ({ ...node, leaving: true });
    const lostShard = { ...others[0], dead: true } as FakeNode;
    const drain = ['self CLUSTER MIGRATESLOTS SLOTSRANGE 7168 8191 NODE c'];

    test.each<[string, FakeNode[], number, boolean, string[]]>([
      ['a primary hands over', [primary, replica, ...others], 0, false, ['b CLUSTER FAILOVER']],
      [
        'but not before the replica has met all voters',
        [primary, { ...replica, misses: 'd' }, ...others],
        0,
        false,
        [],
      ],
      ['also while another shard is down', [primary, replica, lostShard], 0, false, ['b CLUSTER FAILOVER']],
      [
        'and to a replica that holds no elections of its own',
        [primary, { ...replica, flag: 'nofailover' }, ...others],
        0,
        false,
        ['b CLUSTER FAILOVER'],
      ],
      ['it waits for a replica that is syncing', [primary, { ...replica, linkDown: -1 }, ...others], 200, false, []],
      ['and a while for one that is absent', [primary, ...others], 10, false, []],
      ['before it drains', [primary, ...others], 40, false, drain],
      ['it drains if its replica stops too', [primary, stopping(replica), ...others], 10, false, drain],
      ['it waits for a replica if all pods stop', [primary, ...others.map(stopping)], 270, false, []],
      ['a replica goes', [replica, primary, ...others], 0, true, []],
      ['but stands by during a drain', [replica, stopping(primary), ...others], 200, false, []],
      ['and stays if it is the last copy', [orphan, dead, ...others], 270, false, []],
    ])('on SIGTERM %s', (_, nodes, waited, passed, orders) => {
      expect(runInPod(shell, `waited=${waited}; look; "$my_role"_may_go`, { nodes })).toMatchObject({ passed, orders });
    });

    test.each<[string, Partial<Scene>, boolean]>([
      ['goes if its keys are on a volume', { env: { VALKEY_CLAIM: 'true' } }, true],
      ['goes if the cluster is being deleted', { answers: { '0-0': 'Name or service not known' } }, true],
      ['stays if its name server is only slow', { answers: { '0-0': 'Temporary failure in name resolution' } }, false],
    ])('when all pods stop, a primary that has waited for a replica %s', (_, given, passed) => {
      const nodes = [primary, ...others.map(stopping)];
      expect(runInPod(shell, 'waited=30; look; primary_may_go', { nodes, ...given }).passed).toBe(passed);
    });

    test.each<[string, FakeNode[], string]>([
      ['a primary, also without its replica', [primary, ...others], ''],
      ['a replica that has caught up', [replica, primary, ...others], ''],
      ['a fresh node', [fresh('a', '0-0')], 'not all slots are served\n'],
      [
        'a joined node with no role',
        [fresh('b', '0-1'), primary, ...others],
        'the node has no slots and no primary yet\n',
      ],
      [
        'a replica in mid-sync',
        [{ ...replica, linkDown: -1 }, primary, ...others],
        'the replica is not in sync with its primary\n',
      ],
      ['a replica that lags', [{ ...replica, offset: 99 }, primary, ...others], 'the replica is behind its primary\n'],
      ['a drained shard', [fresh('e', '2-0'), primary, ...others], ''],
    ])('readiness of %s', (_, nodes, stdout) => {
      expect(runInPod(shell, '. config/ready.sh', { nodes })).toMatchObject({ passed: stdout === '', stdout });
    });

    const afterRevert = [{ ...replica, linkDown: -1 }, dead, ...others];
    const out = { 'state.out.0': '1' };
    const between = (node: Partial<FakeNode>) => [{ ...fresh('f', '0-2') }, { ...orphan, ...node }, dead, ...others];

    test.each<[string, Scene, boolean]>([
      ['yields to the repair of an earlier member that cannot start', { nodes: afterRevert, run: out }, true],
      ['but not at once', { nodes: afterRevert, run: { 'state.out.0': `${2 ** 31 - 1}` } }, false],
      ['nor for a later member', { nodes: [fresh('e', '0-0'), ...others], run: { 'state.out.1': '1' } }, false],
      ['nor if a pod in between has the only copy', { nodes: between({}), replicas: 2, run: out }, false],
      [
        'unless that is on a volume',
        { nodes: between({}), replicas: 2, run: out, env: { VALKEY_CLAIM: 'true' } },
        true,
      ],
      ['or the pod is empty', { nodes: between({ offset: 0 }), replicas: 2, run: out }, true],
    ])('readiness %s', (_, given, passed) => {
      expect(runInPod(shell, '. config/ready.sh', given).passed).toBe(passed);
    });

    const strangers = [fresh('b', '0-1'), fresh('d', '1-1')];

    test.each<[string, FakeNode[], string, boolean]>([
      ['refuses connections', afterRevert, 'Connection refused', true],
      ['has no address', afterRevert, 'Name or service not known', true],
      ['is silent', afterRevert, 'Connection timed out', false],
      ['cannot be looked up', afterRevert, 'Temporary failure in name resolution', false],
      ['refuses only this pod', [{ ...replica, misses: 'a' }, ...others, primary], 'Connection refused', false],
      ['refuses a pod that reaches nobody', [fresh('b', '0-1')], 'Connection refused', false],
      ['has another password than the cluster', afterRevert, 'NOAUTH Authentication required', true],
      ['has another password than the new pods', strangers, 'NOAUTH Authentication required', false],
    ])('whether a member is out that %s', (_, nodes, answer, passed) => {
      expect(runInPod(shell, 'look; is_out 0', { nodes, answers: { '0-0': answer } }).passed).toBe(passed);
    });

    test.each([
      ['false', takeover],
      ['true', []],
    ])('with VALKEY_CLAIM=%s, a replica whose primary cannot start gives the orders %j', (claim, orders) => {
      const given = { nodes: [orphan, dead, ...others], run: out, answers: { '0-0': 'Connection refused' } };
      expect(runInPod(shell, 'look; mend_membership', { ...given, env: { VALKEY_CLAIM: claim } }).orders).toEqual(
        orders,
      );
    });

    test.each([
      ['Connection refused', ['self CLUSTER FORGET b']],
      ['Connection timed out', []],
    ])('a dead replica whose pod says "%s" leads to %j', (answer, orders) => {
      const nodes = [...others, primary, { ...replica, dead: true }];
      expect(runInPod(shell, 'look; mend_membership', { nodes, answers: { '0-1': answer } }).orders).toEqual(orders);
    });

    test.each<[string, FakeNode[], string]>([
      [
        'a new shard',
        [fresh('e', '2-0'), { id: 'f', pod: '2-1', primary: 'e' }, ...others],
        'self -X dump FUNCTION RESTORE dump FLUSH',
      ],
      [
        'a shard that starts again empty',
        [{ ...primary, slots: '0-8191' }, replica, fresh('c', '1-0'), fresh('d', '1-1')],
        'c -X dump FUNCTION RESTORE dump FLUSH',
      ],
    ])('%s gets the function libraries before its slots', (_, given, restore) => {
      const isNew = given[0]?.pod === '2-0';
      const nodes = isNew ? [...given, primary, replica] : given;
      const { sent } = runInPod(shell, 'look; assign_free_slots; balance', { nodes, shards: isNew ? 3 : 2 });
      expect(sent.filter((order) => /RESTORE|SLOTSRANGE/.test(order))).toEqual([
        restore,
        expect.stringContaining('SLOTSRANGE'),
      ]);
    });

    test.each<[string, FakeNode[], Scene['run']]>([
      ['while their replicas stay', [primary, stopping(others[0] as FakeNode), others[1] as FakeNode], {}],
      ['and once it has outlasted them', [primary, ...others.map(stopping)], { 'state.outlasted': '' }],
    ])('a draining primary waits out a rollout of the other shards %s', (_, nodes, run) => {
      expect(runInPod(shell, 'waited=500; look; primary_may_go', { nodes, run })).toMatchObject({
        passed: false,
        orders: [],
      });
    });

    test('nothing that a peer says is run as a command', () => {
      const nodes = [replica, { ...primary, offset: '1;echo$IFS`echo`ran' as never }];
      expect(runInPod(shell, 'ask_pod 0 0; echo "$peer_offset"', { nodes }).stdout).toBe('1echoIFSechoran\n');
    });

    test.each<[string, number, string[]]>([
      ['yields to a replica that kept running', 1, ['b CLUSTER FAILOVER FORCE', 'b CLUSTER FAILOVER TAKEOVER']],
      ['resumes if the replica restarted too', -1, []],
      ['resumes if the replica had long been cut off', 600, []],
    ])('a primary with a volume %s', (_, linkDown, orders) => {
      const nodes = [dead, { ...replica, linkDown }, ...others];
      const data = { 'nodes.conf': nodesConf([primary, replica]), 'dump.rdb': 'keys' };
      expect(runInPod(shell, 'recover', { nodes, data, env: { VALKEY_CLAIM: 'true' } }).orders).toEqual(orders);
    });

    test('a node logs in to another shard only to move slots there', () => {
      const logins = (given: Scene) =>
        runInPod(shell, 'look; mend_membership 3>&1; balance 3>&1', given).stdout.match(/(?<=primaryuser )[^.]*/g);
      expect(logins({ nodes: [...others, primary, replica], shards: 1 })).toEqual(['_replication-0']);
      expect(logins(scene({ ...others[1], linkDown: 1 } as FakeNode, ...others.slice(0, 1)))).toEqual([
        '_replication-1',
      ]);
    });

    test('a replica does not copy a primary that is still marked as failed, also after its own restart', () => {
      const waiting = { ...replica, linkDown: -1 };
      const login = (flag?: string) =>
        runInPod(shell, 'look; mend_membership', scene(waiting, { ...primary, flag }, ...others)).sent.join();
      const data = { 'nodes.conf': nodesConf([waiting, dead]), 'dump.rdb': 'keys' };
      const restarted = { nodes: [waiting, primary, ...others], data, env: { VALKEY_CLAIM: 'true' } };
      expect(login()).toContain('primaryuser _replication-0.');
      expect(login('fail')).toContain('primaryuser _replication-none.');
      expect(runInPod(shell, 'recover; cat run/valkey.conf', restarted).stdout).toContain('_replication-none.');
    });

    test('a node whose keys were not on disk gives up its id', () => {
      const data = { 'nodes.conf': nodesConf([primary, replica]), 'dump.rdb': 'from an old sync' };
      expect(runInPod(shell, 'recover >/dev/null; ls data', { nodes: [dead], data }).stdout).toBe('');
    });
  });
});

describeWith(['OPSYNTH_TEST_SHELLCHECK'], "a Valkey pod's scripts", () => {
  test('pass shellcheck', () => {
    const cwd = join(__dirname, '../../../lib/valkey/cluster/scripts');
    const scripts = readdirSync(cwd).filter((name) => name.endsWith('.sh'));
    const { status, stdout } = spawnSync(setting('OPSYNTH_TEST_SHELLCHECK'), scripts, { cwd, encoding: 'utf8' });
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  });
});
