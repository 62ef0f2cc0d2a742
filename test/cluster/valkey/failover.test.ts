import { describeOnCluster, eventually } from '../../support/kubectl';
import { name } from '../running-store';
import { primaryKilled, rollingRestart } from './events';
import { RunningValkey } from './running-valkey';
import { Trial } from './trial';

// test/soak/valkey.ts has the other events, and holds them to their times, which depend on the machine.
describeOnCluster('Valkey with a replica', () => {
  test('forms from one apply, and keeps its keys through a roll and the loss of its primary', async () => {
    const store = new RunningValkey(`valkey-failover-${process.pid}`, { image: process.env.OPSYNTH_TEST_VALKEY_IMAGE });
    await store.createNamespace();
    try {
      const trial = new Trial(store);
      await trial.form();
      const reads = await store.addressOf(`${name}-read`);
      await eventually(async () => expect(await store.info(reads, 'role')).toBe('slave'), 30);
      const roll = await trial.undergo(rollingRestart);
      expect(roll.lost).toBe(0);
      expect(roll.handovers).toBeGreaterThan(0);
      expect(await trial.undergo(primaryKilled)).toMatchObject({ handovers: 1 });
    } finally {
      await store.remove();
    }
  }, 900_000);
});
