import { Manifest, RedisCluster, RedisReplication, ValkeyCluster, ValkeyOperator } from '../../../lib';
import { auth, operator } from '../../redis/support';
import { captureWarnings, errorsOf, newChart } from '../../support/objects';
import { objectOf, secret } from './support';

const warnings = captureWarnings();

function warningsOn(define: (chart) => unknown, ...objects) {
  const { app, chart } = newChart();
  define(chart);
  objects.forEach((object, index) => new Manifest(chart, `other-${index}`, object));
  expect(errorsOf(app)).toEqual([]);
  return warnings;
}

const valkey =
  (props = {}) =>
  (chart) =>
    new ValkeyCluster(chart, 'cache', { operator: ValkeyOperator.installed(), shards: 3, replicas: 1, auth, ...props });
const budget = objectOf('policy/v1', 'PodDisruptionBudget')('keep-four', {
  spec: { minAvailable: 4, selector: { matchLabels: { 'valkey.io/cluster': 'cache' } } },
});

test("a budget of the user's overlaps the one that the operator will make", () => {
  expect(warningsOn(valkey(), budget)).toEqual([
    expect.stringMatching(/keep-four.*valkey-cache also picks.*\[budget-overlap\]/),
  ]);
});

test('without that one, it is not held to the one pod that stands for all', () => {
  expect(warningsOn(valkey({ podDisruptionBudget: { mode: 'Disabled' } }), budget)).toEqual([]);
});

test.each([
  [RedisReplication, { clusterSize: 3, pdb: {} }, undefined],
  [RedisReplication, { clusterSize: 2, pdb: {} }, 'it picks 2 pods and lets none go'],
  [RedisCluster, { redisLeader: { pdb: { minAvailable: 3 } } }, 'redisLeader.pdb.minAvailable is 3'],
])('the budget of %p with %j', (Kind, props, text) => {
  expect(warningsOn((chart) => new Kind(chart, 'queue', { operator, auth, ...props }))).toEqual(
    text ? [expect.stringContaining(text)] : [],
  );
});

test("the password's Secret is in the app, with another key", () => {
  const define = (chart) => new RedisReplication(chart, 'queue', { operator, auth });
  expect(warningsOn(define, secret('password', { stringData: { pass: 'x' } }))).toEqual([
    expect.stringContaining("has no key 'password'"),
  ]);
});
