import { ValkeyCluster } from 'opsynth';
import { describeOnCluster, kubectl } from '../support/kubectl';
import { testApp } from './plan-support';

describeOnCluster('plan run deploy', () => {
  test('returns once a Valkey cluster without an operator serves', async () => {
    const app = testApp('valkey');
    app.synth((chart) => {
      new ValkeyCluster(chart, 'cache', {
        createNamespace: true,
        shards: 3,
        replicas: 0,
        auth: 'none',
        image: 'valkey/valkey:9.1.0',
        exporter: false,
        persistence: false,
      });
    });
    await app.plan(['run', 'deploy', '--yes']);
    const [pod = ''] = app.names('pods').filter((name) => /-\d+$/.test(name));
    // These keys fall in three different shards.
    const script = 'for key in a b c; do valkey-cli -c -h cache set $key $key; done; valkey-cli -h cache cluster info';
    const output = kubectl(['exec', '-n', app.namespace, pod, '--', 'sh', '-c', script]);
    expect(output).toMatch(/^OK\nOK\nOK\ncluster_state:ok/);
  });
});
