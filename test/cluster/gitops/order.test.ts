import { Chart } from 'cdk8s';
import { type App, Manifest, OperatorBundle } from '../../../lib';
import { larder } from '../../output/gitops/larder';
import { describeOnCluster, eventually } from '../../support/kubectl';
import { captureWarnings, configMap, deployment, planOf } from '../../support/objects';
import { RunningStore } from '../running-store';
import { ArgoCd, argoCdSettings } from './argo-cd';
import { Flux, fluxSettings } from './flux';
import type { Tool } from './tool';

captureWarnings();

function ordering(tool: Tool, checkFailed: () => Promise<void>) {
  const shop = new RunningStore(`${tool.name}-shop`);
  const get = async (...args: string[]) => JSON.parse(await shop.kubectl(['get', ...args, '-o', 'json']));
  const chartOf = (app: App) => new Chart(app, 'shop', { namespace: shop.namespace });
  const setStatus = (status: object) =>
    shop.kubectl(['patch', 'jar/plums', '--subresource=status', '--type=merge', '-p', JSON.stringify({ status })]);

  beforeAll(() => tool.start());
  afterAll(async () => {
    await tool.stop();
    await shop.kubectl(['delete', '--wait=false', 'crd/jars.larder.example.com', `namespace/${shop.namespace}`]);
  }, 300_000);

  test('applies the steps in order, and waits for declared health', async () => {
    await tool.commit((app) => larder(chartOf(app)));
    await eventually(() => get('jar/plums'), 240);
    expect((await get('deployment/larder')).status.readyReplicas).toBe(1);

    await setStatus({ state: 'Spoilt' });
    await eventually(checkFailed);
    expect((await get('jobs')).items).toEqual([]);

    await setStatus({ state: 'Fresh', conditions: [{ type: 'Sealed', status: 'True' }] });
    await tool.delivered();
    expect((await get('job/label')).status.succeeded).toBe(1);
    expect((await get('pvc/spare')).status.phase).toBe('Pending');
  }, 600_000);

  test('runs a Job when nothing else has changed', async () => {
    await tool.commit((app) => larder(chartOf(app), ['echo', 'relabelled']));
    await tool.delivered();
    expect(await shop.kubectl(['logs', 'job/label'])).toBe('relabelled\n');
  }, 600_000);

  test('applies a revert behind a step that never becomes healthy, and prunes no data', async () => {
    const withImage = (image: string) => (app: App) => {
      const set = { ...deployment('pantry'), kind: 'StatefulSet' };
      const pod = { containers: [{ name: 'main', image }], terminationGracePeriodSeconds: 0 };
      Object.assign(set.spec, { podManagementPolicy: 'Parallel', template: { ...set.spec.template, spec: pod } });
      const deploy = planOf('pantry');
      Object.assign(deploy.phases[0].steps[0], { timeoutSeconds: 45 });
      const chart = chartOf(app);
      const tasks = { pantry: { kind: 'apply', resources: [set] } };
      const bundle = new OperatorBundle(chart, 'pantry', { tasks, plans: { deploy } });
      new Manifest(chart, 'menu', configMap('menu', { image })).addDependency(bundle);
    };
    const imageOfPod = async () => (await get('pod/pantry-0')).spec.containers[0].image;
    const [good, bad] = ['busybox:1.35', 'localhost/missing:1'];
    await tool.commit(withImage(good));
    await eventually(async () => expect((await get('deployments,jars')).items).toEqual([]), 200);
    await eventually(async () => expect((await get('configmap/menu')).data.image).toBe(good), 200);
    expect((await get('pvc')).items.filter(({ metadata }) => !metadata.deletionTimestamp)).toHaveLength(2);

    await tool.commit(withImage(bad));
    await eventually(async () => expect(await imageOfPod()).toBe(bad), 200);
    expect((await get('configmap/menu')).data.image).toBe(good);
    await tool.revert();
    await eventually(async () => expect(await imageOfPod()).toBe(good), 300);
  }, 900_000);
}

describeOnCluster(
  'Argo CD',
  () => {
    const argoCd = new ArgoCd('order-argocd', { flags: ['--sync-timeout=150'] });
    ordering(argoCd, async () => expect((await argoCd.status()).health.status).toBe('Degraded'));
  },
  argoCdSettings,
);

describeOnCluster(
  'Flux',
  () => {
    const flux = new Flux('order-flux');
    ordering(flux, async () =>
      expect(await flux.readyOf('shop-resources')).toMatchObject({ status: 'False', reason: 'HealthCheckFailed' }),
    );
  },
  fluxSettings,
);
