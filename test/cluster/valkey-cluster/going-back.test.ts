import { describeOnCluster } from '../../support/kubectl';
import { replacingEveryPod, smooth } from './events';
import { applyReleased, checkFunctions, loadFunctions, revertedAfterLostPod, undoneRollout } from './mistakes';
import { testCluster } from './test-cluster';

const persistence = { size: '1Gi' };

describeOnCluster('ValkeyCluster without an operator, after a mistake', () => {
  testCluster(
    'undo: heals with nothing lost, and a new shard then gets the function libraries',
    {},
    async (trial, cluster) => {
      await trial.form();
      await loadFunctions(cluster);
      expect(await trial.undergo(undoneRollout)).toMatchObject({ lost: 0 });
      await trial.undergo({ title: '3 to 4 shards', ...smooth, run: () => cluster.apply({ shards: 4 }) });
      await checkFunctions(cluster);
    },
    test.concurrent,
  );

  testCluster(
    'revert: heals a shard whose every pod has the bad setting or image',
    { persistence },
    async (trial) => {
      await trial.form();
      expect(await trial.undergo(revertedAfterLostPod('setting', true))).toMatchObject({ lost: 0 });
      expect(await trial.undergo(revertedAfterLostPod('image', true))).toMatchObject({ lost: 0 });
    },
    test.concurrent,
  );

  testCluster(
    'released: upgrades from the first release under writes, and goes back',
    { persistence },
    async (trial, cluster) => {
      await trial.form(() => applyReleased(cluster));
      for (const apply of [() => cluster.apply(), () => applyReleased(cluster)]) {
        const event = { title: 'another opsynth', ...smooth, run: () => replacingEveryPod(cluster, apply) };
        expect(await trial.undergo(event)).toMatchObject({ lost: 0 });
      }
    },
    test.concurrent,
  );
});
