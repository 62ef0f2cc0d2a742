import { Chart } from 'cdk8s';
import { type App, Field, Manifest, OperatorBundle, Valkey } from '../../../lib';
import { describeOnCluster } from '../../support/kubectl';
import { captureWarnings, configMap, crdOf, job, resourceOf } from '../../support/objects';
import { valkeyCommand } from '../day-two/kept-store';
import { name, RunningStore } from '../running-store';
import { ArgoCd, argoCdSettings } from './argo-cd';

captureWarnings();

const limit = 600_000;

describeOnCluster(
  'an Argo CD that tracks by label',
  () => {
    const argoCd = new ArgoCd('labels', { config: { 'application.resourceTrackingMethod': 'label' } });
    const shop = new RunningStore(`${argoCd.name}-shop`);
    const get = async (...args: string[]) => JSON.parse(await shop.kubectl(['get', ...args, '-o', 'json']));
    let scraped;
    const withStore = (more: (chart: Chart, store: Valkey) => unknown) => (app: App) => {
      const chart = new Chart(app, 'shop', { namespace: shop.namespace });
      const stored = { persistence: { size: '1Gi' }, backup: { size: '1Gi' } };
      const store = new Valkey(chart, name, { auth: 'none', serviceMonitor: true, ...stored });
      // The cluster need not have its CRD.
      const monitor = store.node.children.find((each) => each.kind === 'ServiceMonitor');
      scraped = monitor.toJson().spec.selector.matchLabels;
      store.node.tryRemoveChild(monitor.node.id);
      more(chart, store);
    };

    beforeAll(async () => {
      await argoCd.start();
      await shop.kubectl(['create', 'namespace', shop.namespace]);
    });
    afterAll(async () => {
      await argoCd.stop();
      await shop.remove();
      await shop.kubectl(['delete', 'crd/crocks.larder.example.com', '--ignore-not-found', '--wait=false']);
    }, limit);

    test(
      'ends a sync with a Job and an unbound claim, even without the health checks',
      async () => {
        argoCd.isPatched = false;
        await argoCd.commit(withStore((chart) => new Manifest(chart, 'seed', job('seed', { command: ['true'] }))));
        await argoCd.delivered();
        expect((await get(`pvc/${name}-backup`)).status.phase).toBe('Pending');
      },
      limit,
    );

    test(
      'leaves the store to be found by its ServiceMonitor and by the command line',
      async () => {
        const { labels } = (await get(`service/${name}-headless`)).metadata;
        expect(labels['app.kubernetes.io/instance']).toBe(argoCd.name);
        expect(labels).toMatchObject(scraped);
        expect(await valkeyCommand(shop, 'status')).toMatchObject({ code: 0 });
      },
      limit,
    );

    test(
      'gets past an unbound claim to prune a later wave',
      async () => {
        argoCd.isPatched = true;
        await argoCd.commit(
          withStore((chart, store) => new Manifest(chart, 'menu', configMap('menu')).addDependency(store)),
        );
        await argoCd.delivered();
        await argoCd.commit(withStore(() => {}));
        await argoCd.delivered();
        await expect(get('configmap/menu')).rejects.toThrow('NotFound');
      },
      limit,
    );

    test(
      "takes a list's defaults for no drift, and still sees a key that was removed",
      async () => {
        const lids = Field.list(Field.object({ name: Field.string(), size: Field.integer({ default: 1 }) }));
        const withMenu = (menu: object) =>
          withStore((chart) => {
            new OperatorBundle(chart, 'larder', {
              crds: [{ ...crdOf('Crock'), spec: Field.object({ lids }) }],
              userRoles: false,
            });
            new Manifest(chart, 'crock', resourceOf('Crock', 'butter', { lids: [{ name: 'glass' }] }));
            new Manifest(chart, 'menu', configMap('menu', menu));
          });
        for (const menu of [{ soup: 'leek', pie: 'plum' }, { soup: 'leek' }]) {
          await argoCd.commit(withMenu(menu));
          await argoCd.delivered();
          expect((await get('configmap/menu')).data).toEqual(menu);
        }
      },
      limit,
    );
  },
  argoCdSettings,
);
