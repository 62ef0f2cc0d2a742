import * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { Field, OperatorBundle, ValkeyCluster } from '../../lib';
import { ChartComponent } from '../../lib/pulumi';

const namespace = 'pulumi-test';
const settings = new pulumi.Config();

const larder = new ChartComponent('larder', {
  namespace,
  define: (chart) =>
    new OperatorBundle(chart, 'larder', {
      createNamespace: true,
      crds: [
        {
          group: 'pulumi.example.com',
          version: 'v1',
          kind: 'Jar',
          spec: Field.object({ lid: Field.string(), size: Field.quantity() }),
          health: { ready: [{ field: 'spec.lid', equals: 'on' }] },
        },
      ],
      container: {
        name: 'manager',
        image: 'busybox:1.35',
        env: [{ name: 'SHELF', value: settings.get('shelf') ?? 'top' }],
      },
      pod: { terminationGracePeriodSeconds: 0, securityContext: { runAsUser: 1000 } },
      rules: [{ apiGroups: ['pulumi.example.com'], resources: ['jars'], verbs: ['get'] }],
      samples: [
        {
          apiVersion: 'pulumi.example.com/v1',
          kind: 'Jar',
          metadata: { name: 'plums' },
          spec: { lid: 'on', size: '1Ki' },
        },
      ],
    }),
});

// Pulumi makes this name up, and a first preview does not know it.
const password = new kubernetes.core.v1.Secret(
  'password',
  { metadata: { namespace }, stringData: { password: 'test-only' } },
  { dependsOn: larder },
);

const store = new ChartComponent('store', {
  namespace,
  inputs: {
    secretName: pulumi.all([password.id, password.metadata.name]).apply(([, name]) => name),
    note: settings.requireSecret('note'),
  },
  define: (chart, { secretName, note }) =>
    new ValkeyCluster(chart, 'cache', {
      shards: settings.getNumber('shards') ?? 1,
      replicas: 0,
      auth: { secretName },
      exporter: false,
      persistence: { size: '1Gi' },
      containers: [{ name: 'server', env: [{ name: 'NOTE', value: note }] }],
    }),
});

export const host = store.connections.cache?.host;
