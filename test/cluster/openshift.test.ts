import { Valkey, ValkeyCluster } from 'opsynth';
import { apply, describeOnCluster, kubectl } from '../support/kubectl';
import { secretsIn } from '../support/objects';
import { testApp } from './plan-support';

// OpenShift itself does not run here. These are the ids that it gives a pod that names none.
const user = 1_000_680_000;
const podSecurityContext = { runAsUser: user, runAsGroup: 0, fsGroup: user };

describeOnCluster(
  'stores under a user that their images do not know',
  () => {
    const app = testApp('openshift');
    const { namespace } = app;
    const inPod = (pod: string, script: string) =>
      kubectl(['exec', '-n', namespace, pod, '-c', 'server', '--', 'sh', '-c', script]).trim();
    const run = (plan: string, store: string, ...flags: string[]) =>
      app.plan(['run', plan, '--yes', '--bundle', store, ...flags]);

    beforeAll(async () => {
      const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
      apply([
        { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels } },
        ...secretsIn(namespace, { login: { password: 'test-only' } }),
      ]);
      const storage = { persistence: { size: '1Gi' }, backup: { size: '1Gi' } };
      const props = { auth: { secretName: 'login' }, exporter: false, podSecurityContext, ...storage };
      const define = (chart) => {
        new Valkey(chart, 'queue', { ...props, replicas: 1, proxy: { replicas: 1 } });
        new ValkeyCluster(chart, 'cache', { ...props, shards: 1, replicas: 0 });
      };
      app.synth(define, undefined, { openShift: true });
      await app.plan(['run', 'deploy', '--yes']);
    }, 900_000);

    test.each([
      ['queue', 'queue-0'],
      ['cache', 'cache-0-0'],
    ])(
      '%s serves, is backed up and is restored',
      async (store, pod) => {
        const ask = (command: string) => inPod(pod, `valkey-cli -h ${store} ${command}`);
        expect(inPod(pod, 'id -u; id -g')).toBe(`${user}\n0`);
        expect(ask('set key kept')).toBe('OK');
        await run('backup', store);
        expect(ask('del key')).toBe('1');
        await run('restore', store);
        expect(ask('get key')).toBe('kept');
      },
      900_000,
    );
  },
  ['OPSYNTH_TEST_SOAK'],
);
