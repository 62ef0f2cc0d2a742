import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { OperatorBundle } from 'opsynth';
import { apply, describeOnCluster, eventually, get, kubectl, tryKubectl } from '../support/kubectl';
import { allWebhooks, twoVersionCrd } from '../support/webhooks';
import { testApp } from './plan-support';

const image = 'localhost/opsynth-test/webhook-node:1';

function suite() {
  const app = testApp('webhooks');
  const { namespace } = app;
  const group = `${namespace}.example.com`;
  const jar = (name: string, version: string, spec: object) => ({
    apiVersion: `${group}/${version}`,
    kind: 'Jar',
    metadata: { name, namespace },
    spec,
  });
  const specOf = (name: string, version: string) => get(`jars.${version}.${group}`, name, '-n', namespace).spec;

  beforeAll(async () => {
    execFileSync(join(__dirname, 'local-cluster/cluster'), ['image', image, process.execPath]);
    const program = readFileSync(join(__dirname, '../fixtures/webhook-server.js'), 'utf8');
    app.synth(
      (chart) =>
        new OperatorBundle(chart, 'larder', {
          createNamespace: { labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } },
          crds: [twoVersionCrd('Jar', group)],
          userRoles: false,
          container: { name: 'manager', image, command: ['node', '-e', program] },
          podTemplate: { spec: { securityContext: { runAsUser: 1000 } } },
          webhooks: allWebhooks,
          samples: [jar('plums', 'v1beta1', { size: 2 })],
        }),
    );
    await app.plan(['run', 'deploy', '--yes']);
  });

  afterAll(() => {
    // The resources go first, while something can still convert them.
    tryKubectl(['delete', 'crd', `jars.${group}`, '--timeout=60s']);
    tryKubectl(['delete', 'validatingwebhookconfiguration,mutatingwebhookconfiguration', `larder.${namespace}`]);
  });

  test('the first resource has passed a webhook that the server would skip if it did not answer', () => {
    expect(specOf('plums', 'v1beta1')).toEqual({ size: 2, label: 'jam' });
  });

  test('converts between versions', () => expect(specOf('plums', 'v1')).toEqual({ litres: 2, label: 'jam' }));

  test('refuses a bad resource, and takes a good one', () => {
    expect(() => apply([jar('odd', 'v1', { litres: 13 })])).toThrow(
      `admission webhook "validate.larder.${namespace}" denied the request: no jar holds 13`,
    );
    expect(apply([jar('even', 'v1', { litres: 12 })])).toContain('applied');
  });

  test('the pod is still trusted after a renewal that it has not read, and a second deploy keeps the authority', async () => {
    const secret = ['secret', 'larder-webhook-tls', '-n', namespace];
    const before = get(...secret).data;
    kubectl(['delete', ...secret]);
    const after = await eventually(() => get(...secret).data);
    expect(after['tls.crt']).not.toBe(before['tls.crt']);
    expect(after['ca.crt']).toBe(before['ca.crt']);
    await app.plan(['run', 'deploy', '--yes']);
    expect(() => apply([jar('odd', 'v1beta1', { size: 13 })])).toThrow('no jar holds 13');
  });
}

describeOnCluster('webhooks made from props', suite, ['OPSYNTH_TEST_CERT_MANAGER']);
