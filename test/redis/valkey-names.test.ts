import * as opsynth from '../../lib';
import { captureWarnings, findingsOf } from '../support/objects';
import { auth, operator, synth } from './support';

captureWarnings();

const more = { RedisSentinel: { redisSentinelConfig: { redisReplicationName: 'queue' } } };
const objectsOf = (kind, props) =>
  synth((chart) => new opsynth[kind](chart, 'it', { operator, auth, ...more[kind], ...props }));
const scheduling = {
  nodeSelector: { disk: 'ssd' },
  tolerations: [{ key: 'store', operator: 'Exists' }],
  priorityClassName: 'high',
};
const config = { 'maxmemory-policy': 'allkeys-lru', maxclients: 500, appendonly: true, save: '' };
const dynamicConfig = ['maxmemory-policy allkeys-lru', 'maxclients 500', 'appendonly yes', 'save '];

test.each([
  ...['Redis', 'RedisCluster', 'RedisReplication', 'RedisSentinel'].map((kind) => [kind, { scheduling }, scheduling]),
  ...['Redis', 'RedisCluster', 'RedisReplication'].map((kind) => [
    kind,
    { config },
    { redisConfig: { dynamicConfig } },
  ]),
  ['Redis', { config: { save: '"900 1"' } }, { redisConfig: { dynamicConfig: ['save 900 1'] } }],
  ['Redis', { config: {}, scheduling: {} }, {}],
  ['RedisReplication', { podDisruptionBudget: { mode: 'Cluster' } }, { pdb: { maxUnavailable: 1 } }],
  ['RedisSentinel', { podDisruptionBudget: { minAvailable: 2 } }, { pdb: { minAvailable: 2 } }],
  ['RedisReplication', { podDisruptionBudget: { mode: 'Disabled' } }, { pdb: { enabled: false } }],
  ['RedisCluster', { podDisruptionBudget: { mode: 'Disabled' } }, {}],
])('on a %s, %j gives what the older props give', (kind, props, older) => {
  expect(objectsOf(kind, props)).toEqual(objectsOf(kind, older));
});

test('the same props fit Valkey', () => {
  const props = { auth, scheduling, config: { maxclients: 500 }, podDisruptionBudget: { mode: 'Cluster' } } as const;
  const text = JSON.stringify(synth((chart) => new opsynth.ValkeyCluster(chart, 'it', { shards: 3, ...props })));
  for (const part of ['"disk":"ssd"', 'maxclients 500', '"maxUnavailable":1']) expect(text).toContain(part);
});

test("a cluster's budget covers both roles together", () => {
  expect(objectsOf('RedisCluster', { podDisruptionBudget: {} }).find(({ kind }) => kind !== 'RedisCluster')).toEqual({
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name: 'it', namespace: 'shop' },
    spec: {
      selector: { matchExpressions: [{ key: 'app', operator: 'In', values: ['it-leader', 'it-follower'] }] },
      maxUnavailable: 1,
    },
  });
});

test.each([
  ['Redis', { scheduling, nodeSelector: { a: 'b' } }, 'scheduling.nodeSelector'],
  ['Redis', { scheduling: { zone: {} } }, 'scheduling.zone'],
  ['Redis', { scheduling: { topologySpreadConstraints: [] } }, 'scheduling.topologySpreadConstraints'],
  [
    'RedisCluster',
    { scheduling: { tolerations: [{ operator: 'Maybe', key: 'a' }] } },
    'scheduling.tolerations[0].operator',
  ],
  ['Redis', { config, redisConfig: { dynamicConfig: ['maxclients 5'] } }, 'config'],
  ['RedisCluster', { config: { maxclients: 5, 'maxmemory-policy': 'lru' } }, 'config.maxmemory-policy'],
  ['Redis', { config: { databases: 4 } }, 'config.databases'],
  ['Redis', { config: { save: '"900' } }, 'config.save'],
  ['Redis', { config: { requirepass: 'hunter2' } }, 'config.requirepass'],
  ['Redis', { config: { 'requirepass hunter2': true } }, 'config[requirepass …]'],
  ['RedisSentinel', { config }, 'config'],
  ['RedisReplication', { podDisruptionBudget: {}, pdb: {} }, 'podDisruptionBudget'],
  ['RedisReplication', { podDisruptionBudget: { maxUnavailable: -1 } }, 'podDisruptionBudget.maxUnavailable'],
  ['RedisCluster', { podDisruptionBudget: { maxUnavailable: -1 } }, 'podDisruptionBudget.maxUnavailable'],
  ['RedisCluster', { podDisruptionBudget: {}, redisLeader: { pdb: {} } }, 'redisLeader.pdb'],
  ['RedisCluster', { securityContext: { runAsUsr: 1 } }, 'securityContext.runAsUsr'],
])('on a %s, %j is one mistake, in %s', (kind, props, prop) => {
  const findings = findingsOf(() => objectsOf(kind, props));
  expect(findings.map((each) => each.prop)).toEqual([prop]);
  expect(JSON.stringify(findings)).not.toContain('hunter2');
});
