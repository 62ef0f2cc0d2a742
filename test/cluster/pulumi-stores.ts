import * as pulumi from '@pulumi/pulumi';
import { Manifest, Valkey, ValkeyCluster } from '../../lib';
import { ChartComponent } from '../../lib/pulumi';

const namespace = 'pulumi-test-stores';
const settings = new pulumi.Config();
const env = [{ name: 'REVISION', value: settings.get('revision') ?? '1' }];
const common = { auth: 'none' as const, exporter: false, containers: [{ name: 'server', env }] };

const stores = new ChartComponent('stores', {
  namespace,
  define(chart) {
    new Manifest(chart, 'namespace', { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
    new ValkeyCluster(chart, 'cache', { ...common, shards: 5, replicas: 0, persistence: { size: '1Gi' } });
    if (settings.getBoolean('queue'))
      new Valkey(chart, 'queue', {
        ...common,
        replicas: 1,
        proxy: { replicas: 1, containers: [{ name: 'proxy', env }] },
      });
  },
});

export const host = stores.connections.cache?.host;
