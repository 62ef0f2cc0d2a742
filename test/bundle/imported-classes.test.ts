import { ValkeyCluster } from '../../imports/valkey.io';
import { OperatorBundle } from '../../lib';
import { valkeyCrds } from '../../lib/valkey/operator/release';
import { deployment, errorsOf, namesOf, newChart } from '../support/objects';

function appWith(shards: number) {
  const { app, chart } = newChart();
  new ValkeyCluster(chart, 'store', { metadata: { name: 'store' }, spec: { shards } });
  OperatorBundle.fromManifests(chart, 'operator', { objects: [...valkeyCrds(), deployment('operator')] });
  return app;
}

test('a class from `cdk8s import` follows its adopted operator, and is checked against its CRD', () => {
  expect(namesOf(appWith(3).synthObjects()).slice(-2)).toEqual(['Deployment operator', 'ValkeyCluster store']);
  expect(errorsOf(appWith(0))).toEqual([expect.stringContaining('spec.shards is 0')]);
});
