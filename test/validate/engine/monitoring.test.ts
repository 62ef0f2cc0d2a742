import { ValkeyCluster } from '../../../lib';
import { validate } from '../../../lib/validate/validate';
import { captureWarnings, newChart } from '../../support/objects';

const warnings = captureWarnings();

function ownObjects() {
  const { app, chart } = newChart();
  new ValkeyCluster(chart, 'cache', {
    shards: 3,
    replicas: 1,
    auth: { secretName: 'password' },
    serviceMonitor: { interval: '1m30s' },
    alerts: true,
  });
  return app.synthObjects().filter(({ apiVersion }) => apiVersion === 'monitoring.coreos.com/v1');
}

const monitor = (endpoint: object) => ({
  apiVersion: 'monitoring.coreos.com/v1',
  kind: 'ServiceMonitor',
  metadata: { name: 'web' },
  spec: { selector: {}, endpoints: [endpoint] },
});

test('our own ServiceMonitor and PrometheusRule need no CRD, in a synth or in files', () => {
  const objects = ownObjects();
  expect(objects.map(({ kind }) => kind).sort()).toEqual(['PrometheusRule', 'ServiceMonitor']);
  expect(warnings).toEqual([]);
  expect(validate(objects)).toEqual([]);
});

test.each([
  [{ port: 9121 }, 'wrong-type'],
  [{ interval: '30 seconds' }, 'invalid-format'],
  [{ port: 'metrics', relabelings: [] }, 'no-schema'],
])('an endpoint %j is a warning, %s', (endpoint, rule) => {
  expect(validate([monitor(endpoint)])).toMatchObject([{ severity: 'warning', rule }]);
});
