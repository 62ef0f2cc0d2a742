import { ValkeyCluster, ValkeyOperator } from 'opsynth';
import { valkeyReleases } from '../../../lib/valkey/operator/release';
import { apply, describeOnCluster, eventually, get, kubectl, tryKubectl } from '../../support/kubectl';
import { newChart } from '../../support/objects';
import { setting } from '../../support/settings';
import { testApp } from '../plan-support';
import { expectPredictedPods } from './predictions';
import { loadImages, selfSigned } from './stand-ins';
import { unscheduled } from './variants';

function suite() {
  const newest = valkeyReleases.at(-1);
  const app = testApp('valkey-newest');
  const { namespace } = app;
  const props = {
    shards: 1,
    auth: { secretName: 'password' },
    image: 'valkey/valkey:9.1.0',
    tls: { secretName: 'certificate' },
    exporter: false,
    probes: { readiness: { timeoutSeconds: 10 } },
  };
  let secure: ValkeyCluster;

  function synth(release, install?) {
    app.synth((chart) => {
      const createNamespace = { labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } };
      const watchNamespaces = [namespace];
      const operator = new ValkeyOperator(chart, 'operator', {
        release,
        install,
        createNamespace,
        watchNamespaces,
        userRoles: false,
      });
      secure = new ValkeyCluster(chart, 'secure', { ...props, operator });
    });
  }

  beforeAll(() => loadImages(newest.image, setting('OPSYNTH_TEST_NEWEST_VALKEY_OPERATOR')));

  afterAll(() => {
    // A node with a finalizer can only go while the operator runs.
    tryKubectl(['delete', 'valkeyclusters', '--all', '-n', namespace, '--wait=false']);
    tryKubectl(['wait', '--for=delete', 'valkeynodes', '--all', '-n', namespace, '--timeout=60s']);
    tryKubectl(['delete', 'crd', ...newest.crds().map(({ metadata }) => metadata.name), '--wait=false']);
  });

  test('the runner moves a cluster with TLS from the CRDs of the default release to it, and it forms', async () => {
    synth(undefined, 'only-crds');
    // No operator of that release runs, so the deploy is stopped where it waits for one.
    const first = app.start(['run', 'deploy', '--yes']);
    await eventually(() => get('valkeycluster', 'secure', '-n', namespace));
    first.kill('SIGINT');
    await first.ended;
    const secret = (name: string, stringData: object) => ({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name, namespace },
      stringData,
    });
    apply([secret('password', { password: 'open-sesame' }), secret('certificate', selfSigned(secure.connection.host))]);

    synth(newest.name);
    await app.plan(['run', 'deploy', '--yes']);
    const { spec, status } = get('valkeycluster', 'secure', '-n', namespace);
    expect(spec.networking).toEqual({ tls: { certificates: { server: props.tls } } });
    expect(status.state).toBe('Ready');
    await expectPredictedPods(secure, props);
  }, 900_000);

  test.each(Object.entries(unscheduled))('builds the predicted pods for %s', async (name, variant) => {
    const { app: other, chart } = newChart();
    const operator = ValkeyOperator.installed({ release: newest.name });
    const cluster = new ValkeyCluster(chart, name, { ...variant, auth: 'none', namespace, operator });
    apply(other.synthObjects());
    await expectPredictedPods(cluster, variant);
  });

  test('has had every right that it asked for', () => {
    const log = kubectl(['logs', '-n', namespace, 'deployment/operator']);
    expect(log).toContain('Starting workers');
    expect(log.split('\n').filter((line) => /is forbidden: User/.test(line))).toEqual([]);
  });
}

describeOnCluster('the newest valkey-operator', suite, ['OPSYNTH_TEST_NEWEST_VALKEY_OPERATOR']);
