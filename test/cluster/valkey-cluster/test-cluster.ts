import { RunningCluster } from './running-cluster';
import { Trial } from './trial';

/** A test with a cluster of its own, in a namespace named after the title's words before the colon. */
export function testCluster(
  title: string,
  props,
  body: (trial: Trial, cluster: RunningCluster) => Promise<void>,
  define: typeof test.concurrent = test,
) {
  const namespace = `valkey-${title.split(':')[0]?.replaceAll(' ', '-')}-${process.pid}`;
  const run = async () => {
    const cluster = new RunningCluster(namespace, { image: process.env.OPSYNTH_TEST_VALKEY_IMAGE, ...props });
    await cluster.createNamespace();
    try {
      await body(new Trial(cluster), cluster);
    } catch (error) {
      console.error(`the logs of ${namespace} are in ${await cluster.saveLogs()}`);
      throw error;
    } finally {
      await cluster.remove();
    }
  };
  define(title, run, 900_000);
}
