import { Api } from '../../../lib/cluster/api/api';
import { Transport } from '../../../lib/cluster/api/transport';
import { remake } from '../../../lib/cluster/valkey/remake';
import { connectionToServer } from '../../support/api-server';
import { describeOnCluster, kubectl } from '../../support/kubectl';
import { testApp } from '../plan-support';

describeOnCluster('A StatefulSet that is made anew', () => {
  const { namespace } = testApp('remake');
  const claims = (storage: string) => ({
    volumeClaimTemplates: [
      { metadata: { name: 'data' }, spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } } },
    ],
  });
  const statefulSet = (name: string, size: string, container: object) => ({
    apiVersion: 'apps/v1',
    kind: 'StatefulSet',
    metadata: { name, namespace },
    spec: {
      replicas: 0,
      selector: { matchLabels: { name } },
      template: { metadata: { labels: { name } }, spec: { containers: [{ name: 'server', ...container }] } },
      ...claims(size),
    },
  });

  beforeAll(() => void kubectl(['create', 'namespace', namespace]));

  test.each(['finished', 'killed'])('takes changes and removals in the next apply, after a %s run', async (end) => {
    const api = new Api(new Transport(connectionToServer()));
    const live = await api.apply(statefulSet(end, '1Gi', { image: 'old', env: [{ name: 'OPEN', value: 'true' }] }));
    const killed = end === 'killed' && jest.spyOn(Api.prototype, 'mergePatch').mockRejectedValue(new Error('killed'));
    const outcome = await remake(api, live, claims('2Gi')).then(
      () => 'finished',
      ({ message }) => message,
    );
    if (killed) killed.mockRestore();
    expect(outcome).toBe(end);

    const next = await api.apply(statefulSet(end, '2Gi', { image: 'new' }));
    expect(next).toHaveProperty('spec.template.spec.containers.0.image', 'new');
    expect(next).not.toHaveProperty('spec.template.spec.containers.0.env');
  });
});
