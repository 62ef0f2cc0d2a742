import type { ValkeyCluster } from '../../../lib/valkey';
import { eventually, get } from '../../support/kubectl';

/** Every workload that the operator has made for the cluster has exactly the predicted pod template. */
export async function expectPredictedPods(
  cluster: ValkeyCluster,
  { shards, replicas = 0 }: { shards: number; replicas?: number },
) {
  const selector = ['-n', cluster.namespace, '-l', `valkey.io/cluster=${cluster.name}`];
  const workloads = await eventually(() => {
    const { items } = get('statefulsets,deployments', ...selector);
    expect(items).toHaveLength(shards * (replicas + 1));
    // Admission has let their pods in.
    expect(get('pods', ...selector).items).toHaveLength(items.length);
    return items;
  });
  for (const { spec } of workloads) {
    const { labels } = spec.template.metadata;
    const predicted = cluster.predictPod(+labels['valkey.io/shard-index'], +labels['valkey.io/node-index']);
    expect({ metadata: { labels }, spec: spec.template.spec }).toEqual(predicted);
  }
}
