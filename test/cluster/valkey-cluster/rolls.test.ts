import { describeOnCluster } from '../../support/kubectl';
import { configChange, rollingRestart } from './events';
import { RunningCluster } from './running-cluster';
import { Trial } from './trial';

// The other events are in test/soak/valkey-cluster.ts and special-cases.test.ts.
describeOnCluster('ValkeyCluster without an operator', () => {
  test.concurrent.each([
    { namespace: 'valkey-rolls-volumes', persistence: { size: '1Gi' } },
    { namespace: 'valkey-rolls-memory', persistence: false as const, image: 'valkey/valkey:9.1.2-alpine' },
  ])(
    'forms from one apply, and loses no write in a restart or a config change: $namespace',
    async ({ namespace, persistence, image }) => {
      const props = { persistence, image: process.env.OPSYNTH_TEST_VALKEY_IMAGE ?? image };
      const cluster = new RunningCluster(`${namespace}-${process.pid}`, props);
      await cluster.createNamespace();
      try {
        const trial = new Trial(cluster);
        expect(await trial.form()).toBeLessThanOrEqual(60);
        expect(await trial.undergo(rollingRestart)).toMatchObject({ lost: 0 });
        expect(await trial.undergo(configChange)).toMatchObject({ lost: 0 });
      } finally {
        await cluster.remove();
      }
    },
    600_000,
  );
});
