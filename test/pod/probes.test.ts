import { checkHookAsServer, checkProbeAsServer } from '../../lib/pod/probe-rules';
import { checkProbe } from '../../lib/pod/probes';

const exec = { command: ['true'] };
const container = { name: 'c', ports: [{ name: 'http', containerPort: 80 }] };
const fields = (problems) => problems.map(({ path }) => path.join('.'));

test.each([
  ['readiness', { exec, successThreshold: 2, periodSeconds: 0 }, []],
  [
    'liveness',
    { httpGet: { port: 'http', scheme: 'HTTPS' }, successThreshold: 0, terminationGracePeriodSeconds: 1 },
    [],
  ],
  ['startup', { grpc: { port: 65535 }, exec: null }, []],
  ['startup', { exec, successThreshold: 2 }, ['successThreshold']],
  ['startup', { exec, initialDelaySeconds: -1, failureThreshold: -1 }, ['initialDelaySeconds', 'failureThreshold']],
  ['startup', {}, ['']],
  ['startup', { exec, tcpSocket: { port: 1 } }, ['']],
  ['startup', { exec: { command: [] } }, ['exec.command']],
  ['startup', { tcpSocket: { port: '80' } }, ['tcpSocket.port']],
  ['startup', { tcpSocket: {} }, ['tcpSocket.port']],
  ['startup', { grpc: { port: 'http' } }, ['grpc.port']],
  ['startup', { httpGet: { port: 0, scheme: 'http' } }, ['httpGet.port', 'httpGet.scheme']],
  ['startup', { httpGet: { port: 1, httpHeaders: [{ name: 'X Y', value: '' }] } }, ['httpGet.httpHeaders.0.name']],
  ['liveness', { exec, terminationGracePeriodSeconds: 0 }, ['terminationGracePeriodSeconds']],
  ['readiness', { exec, terminationGracePeriodSeconds: 5 }, ['terminationGracePeriodSeconds']],
])('both sets of rules find the same in a %s probe of %j', (kind, probe, expected) => {
  expect(fields(checkProbeAsServer(probe, kind))).toEqual(expected);
  expect(fields(checkProbe(probe, kind, container))).toEqual(expected);
});

test('only the stricter rule refuses a port name that the container lacks', () => {
  const probe = { httpGet: { port: 'metrics' } };
  expect(checkProbeAsServer(probe, 'readiness')).toEqual([]);
  expect(fields(checkProbe(probe, 'readiness', container))).toEqual(['httpGet.port']);
});

test('a hook takes a sleep, and no grpc', () => {
  expect(checkHookAsServer({ sleep: { seconds: 1 } })).toEqual([]);
  expect(fields(checkHookAsServer({ grpc: { port: 1 } }))).toEqual(['']);
});
