import { formatProblem } from '../../lib/kubernetes/problem';
import { Probes } from '../../lib/store';
import { checkStoreProbe, storeCheckOf } from '../../lib/store/store-check';

test('the four factories part the handler from the timings', () => {
  expect(Probes.exec(['true'], { periodSeconds: 2 })).toEqual({ exec: { command: ['true'] }, periodSeconds: 2 });
  expect(Probes.httpGet({ path: '/', port: 'http', timeoutSeconds: 3 })).toEqual({
    httpGet: { path: '/', port: 'http' },
    timeoutSeconds: 3,
  });
  expect(Probes.tcpSocket({ port: 1, failureThreshold: 9 })).toEqual({ tcpSocket: { port: 1 }, failureThreshold: 9 });
  expect(Probes.grpc({ port: 2, service: 'db' })).toEqual({ grpc: { port: 2, service: 'db' } });
});

test('the options of a store check become its arguments and timings', () => {
  const probe = Probes.storeReadiness({
    port: 7000,
    slots: true,
    clusterState: false,
    minFollowers: 2,
    giveUpAfterSeconds: 30,
    periodSeconds: 1,
    timeoutSeconds: undefined,
  });
  expect(probe.exec.command.slice(4)).toEqual(['port=7000', 'slots', 'minFollowers=2', 'giveUpAfterSeconds=30']);
  expect(probe).toMatchObject({ periodSeconds: 1, timeoutSeconds: 5 });
  expect(storeCheckOf(JSON.parse(JSON.stringify(probe)))).toEqual({
    name: 'readiness',
    conditions: ['slots', 'minFollowers'],
    givesUp: true,
  });
});

test.each([undefined, null, 'text', { exec: null }, Probes.exec(['sh', '-c', 'true', 'x', 'slots'])])(
  '%j is no store check',
  (probe) => expect(storeCheckOf(probe)).toBeUndefined(),
);

test.each([Probes.storeLiveness(), Probes.storeReadiness()])('the kubelet finds nothing to expand (%#)', (probe) => {
  expect(probe.exec.command[2]).not.toMatch(/\$\$|\$\(\w+\)/);
});

test.each([
  [() => Probes.exec('true'), 'Probes.exec: command: use a list'],
  [() => Probes.httpGet(), 'Probes.httpGet: use an object'],
  [() => Probes.tcpSocket({ prot: 1 }), "prot: there is no such prop; did you mean 'port'?"],
  [() => Probes.storeLiveness(null), 'Probes.storeLiveness: use an object'],
  [() => Probes.storeLiveness({ port: '1; true' }), "port is '1; true'; use a whole number from 1 to 65535"],
  [() => Probes.storeReadiness({ slots: 'no', minFollowers: -1 }), /slots is 'no'.*\n.*minFollowers is -1/],
  [() => Probes.storeReadiness({ giveUpAfterSeconds: 0 }), 'giveUpAfterSeconds is 0'],
])('bad options are refused (%#)', (make, message) => expect(make).toThrow(message));

describe('checkStoreProbe', () => {
  const refusals = { deadlocks: { slots: 'the operator waits' }, meaningless: { clusterState: 'needs a cluster' } };
  const check = (options, kind = 'readiness') =>
    checkStoreProbe(Probes.storeReadiness(options), kind, refusals).map(formatProblem);

  test('refuses a condition that can deadlock, unless it gives up', () => {
    expect(check({ slots: true, leaderLink: true })).toEqual([
      'slots can deadlock here: the operator waits; remove it, or add giveUpAfterSeconds',
    ]);
    expect(check({ slots: true, giveUpAfterSeconds: 5 })).toEqual([]);
  });

  test('refuses a meaningless condition even if it gives up', () => {
    expect(check({ clusterState: true, giveUpAfterSeconds: 5 })).toEqual(['clusterState needs a cluster; remove it']);
  });

  test('refuses the readiness check where its failure restarts the server', () => {
    expect(check({}, 'liveness')).toEqual([expect.stringContaining('use Probes.storeLiveness()')]);
    expect(check({ leaderLink: true }, 'startup')).toHaveLength(1);
    expect(check({}, 'startup')).toEqual([]);
  });
});
