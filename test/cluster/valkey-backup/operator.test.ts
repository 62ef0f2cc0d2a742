import Valkey from 'iovalkey';
import { ValkeyCluster, ValkeyOperator } from 'opsynth';
import { release } from '../../../lib/valkey/operator/release';
import { apply, describeOnCluster, eventually, get } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { contentOf, fill, wipe } from '../../valkey/backup/keys';
import { testApp } from '../plan-support';
import { loadImages } from '../valkey-operator/stand-ins';

const password = 'only-for-this-test';
const patience = 1_200_000;

describeOnCluster(
  "Valkey's plans under the operator",
  () => {
    test(
      'back up, restore and upgrade',
      async () => {
        const app = testApp('operated-backup');
        const { namespace } = app;
        loadImages(release.image, setting('OPSYNTH_TEST_VALKEY_OPERATOR'));
        const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
        apply([
          { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels } },
          { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'passwords', namespace }, stringData: { password } },
        ]);
        const synth = (samples: number) =>
          app.synth((chart) => {
            new ValkeyCluster(chart, 'sessions', {
              operator: new ValkeyOperator(chart, 'operator', {
                name: namespace,
                watchNamespaces: [namespace],
                userRoles: false,
                metrics: false,
              }),
              shards: 2,
              auth: { secretName: 'passwords' },
              image: 'valkey/valkey:9.1.0',
              exporter: false,
              persistence: { size: '1Gi' },
              probes: { readiness: { timeoutSeconds: 10 } },
              config: { 'maxmemory-samples': samples, 'repl-diskless-sync-delay': 0 },
              backup: { size: '1Gi' },
            });
          });
        const pods = () => get('pods', '-n', namespace, '-l', 'valkey.io/cluster=sessions').items;
        async function on<T>(action: (primaries: Valkey[]) => Promise<T>) {
          const primaries = pods().map(({ status }) => new Valkey({ host: status.podIP, password }));
          return action(primaries).finally(() => primaries.forEach((client) => client.disconnect()));
        }
        try {
          synth(5);
          await app.plan(['run', 'deploy', '--yes']);
          // The operator says Ready a moment before every node takes writes.
          await eventually(() =>
            on(async (primaries) => {
              for (const each of primaries) expect(await each.cluster('INFO')).toContain('cluster_state:ok');
            }),
          );
          await on((primaries) => fill(primaries, 10_000));
          const original = await on(contentOf);
          expect(original.keys).toBe(10_000);
          expect(await app.plan(['run', 'backup', '--yes'])).toMatch('holds 10000 keys of 2 shards');
          await on(wipe);
          await app.plan(['run', 'restore', '--yes']);
          expect(await on(contentOf)).toEqual(original);

          synth(7);
          expect(await app.plan(['run', 'upgrade', '--yes'])).toMatch('All 2 shards serve');
          expect(await on(([client]) => client.config('GET', 'maxmemory-samples'))).toEqual(['maxmemory-samples', '7']);
          expect(await on(contentOf)).toEqual(original);
        } finally {
          await app.plan(['run', 'cleanup', '--yes']);
        }
      },
      patience,
    );
  },
  ['OPSYNTH_TEST_VALKEY_OPERATOR'],
);
