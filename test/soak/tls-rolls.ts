// Rolls Valkey clusters with TLS and no volumes under writes. Arguments: the number of clusters, and the rolls of each.
import { rollingRestart } from '../cluster/valkey-cluster/events';
import { RunningCluster } from '../cluster/valkey-cluster/running-cluster';
import { secure } from '../cluster/valkey-cluster/secured';
import { Trial } from '../cluster/valkey-cluster/trial';

const [clusters = 2, rolls = 8] = process.argv.slice(2).map(Number);

async function roll(number: number) {
  const cluster = new RunningCluster(`tls-${process.pid}-${number}`, { image: process.env.OPSYNTH_TEST_VALKEY_IMAGE });
  await cluster.createNamespace();
  try {
    await secure(cluster);
    const trial = new Trial(cluster);
    await trial.form();
    for (let each = 1; each <= rolls; each++) {
      const { failed, attempts, seconds } = await trial.undergo(rollingRestart);
      console.log(
        `${cluster.namespace}, roll ${each}: ${failed} of ${attempts} writes failed, ${Math.ceil(seconds)} s`,
      );
    }
  } catch (error) {
    console.error(`${cluster.namespace} failed; its logs are in ${await cluster.saveLogs()}\n`, error);
    process.exitCode = 1;
  } finally {
    await cluster.remove();
  }
}

for (let number = 1; number <= clusters; number++) void roll(number);
