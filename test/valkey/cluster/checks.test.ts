import { captureWarnings } from '../../support/objects';
import { errorsFor, synth } from './synth';

const warnings = captureWarnings();
const required = { mode: 'Required' };

test.each([
  [{ name: 'a'.repeat(51) }, /name is .*at most 50 characters/],
  [{ name: 'a'.repeat(50), shards: 11 }, /name is .*at most 49 characters/],
  [{ name: '1cache' }, /name is '1cache'.*a letter first/],
  [{ shards: 1001 }, /shards is 1001; use at most 1000/],
  [{ workloadType: 'Deployment' }, /workloadType is 'Deployment'; without an operator/],
  [{ persistence: { size: '1Gi', reclaimPolicy: 'Delete' } }, /persistence.reclaimPolicy is 'Delete'/],
  [{ persistence: { size: '1Gi' }, volumes: [{ name: 'data', emptyDir: {} }] }, /would hide the volume 'data'/],
  [{ scheduling: { zone: { pinning: { zones: ['a'] } } } }, /scheduling.zone.pinning: .*needs an operator/],
  [
    { scheduling: { zone: { spread: { shard: required, pods: required } } } },
    /spread.pods.mode .*shard has such a rule/,
  ],
  [{ users: [{ name: 'default', permissions: '+get' }] }, /users\[0\].name is 'default'/],
  [{ config: { Port: 7000 } }, /config.Port is 7000; .*remove it/],
  [{ config: { 'cluster-announce-ip': '10.0.0.1' } }, /announces its own address/],
  [{ config: { 'tls-port': 6380 } }, /the tls prop sets this/],
  [{ config: { maxclients: '1\nport 1' } }, /would start another directive/],
  [{ containers: [{ name: 'server', args: ['--port', '1'] }] }, /put its settings in config/],
  [{ containers: [{ name: 'sever', env: [] }] }, /server/],
  [{ probes: { readiness: { tcpSocket: { port: 'redis' } } } }, /probes.readiness.tcpSocket.port is 'redis'/],
  [{ labels: { 'app.kubernetes.io/instance': 'other' } }, /the selectors use this label/],
  [{ podTemplate: { metadata: { labels: { 'app.kubernetes.io/name': null } } } }, /the selectors use this label/],
  [{ podTemplate: { spec: { hostNetwork: true } } }, /hostNetwork is true/],
  [{ serviceMonitor: true, exporter: false }, /nothing to scrape/],
  [{ serviceMonitor: { interval: 30 } }, /serviceMonitor.interval is 30; use a duration/],
  [{ alerts: true }, /alerts: .*serviceMonitor/],
  [{ networkPolicy: { client: [] } }, /networkPolicy.client: there is no such prop/],
  [{ pruneShards: 'yes' }, /pruneShards is 'yes'; use true or false/],
])('%j is refused', (props, message) => {
  expect(errorsFor(props)).toContainEqual(expect.stringMatching(message));
});

test('the longest name passes', () => {
  expect(errorsFor({ name: 'a'.repeat(50), persistence: { size: '1Gi' } })).toEqual([]);
});

test.each(
  [null, 7, 'text', [null], { spec: 7 }, { spec: { containers: 7, volumes: 7, affinity: 7 } }].map((it) => [it]),
)('%j in any prop of this mode gives a report or nothing, never a crash', (value) => {
  const keys = ['initContainers', 'volumes', 'podTemplate', 'networkPolicy', 'serviceMonitor', 'alerts', 'pruneShards'];
  for (const key of [...keys, 'containers', 'name']) expect(() => errorsFor({ [key]: value })).not.toThrow();
});

test.each([
  [{ replicas: 0 }, ['valkey-single-copy']],
  [{ replicas: 0, shards: 1, persistence: { size: '1Gi' } }, []],
  [{ shards: 2 }, ['valkey-no-quorum']],
  [{ terminationGracePeriodSeconds: 30 }, ['valkey-short-grace']],
  [{}, []],
])('%j warns of %j', (props, rules) => {
  synth(props);
  expect(warnings.flatMap((line) => /\[(.*)\]$/.exec(line)?.[1] ?? [])).toEqual(rules);
});
