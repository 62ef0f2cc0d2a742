import { Chart } from 'cdk8s';
import { type App, Manifest, Probes, Valkey } from '../../../lib';
import { describeOnCluster } from '../../support/kubectl';
import { captureWarnings, configMap, deployment } from '../../support/objects';
import { name, RunningStore } from '../running-store';
import { Flux, fluxSettings } from './flux';
import { outdir } from './repository';

captureWarnings();

const postBuild = { substitute: { region: 'north' } };

describeOnCluster(
  'with substitution, Flux fills in the variables of a user and leaves our scripts alone',
  () => {
    test.each([
      { folder: 'flux', options: { flux: { postBuild } } },
      { folder: 'plain', options: { root: { path: outdir, postBuild } } },
    ])(
      'in the $folder folder',
      async ({ folder, options }) => {
        const flux = new Flux(`variables-${folder}`, options);
        const shop = new RunningStore(`${flux.name}-shop`);
        const get = async (object: string) => JSON.parse(await shop.kubectl(['get', object, '-o', 'json']));
        let written;
        function define(app: App) {
          const chart = new Chart(app, 'shop', { namespace: shop.namespace });
          const extras = { backup: { size: '1Gi' }, migrateFrom: { host: 'old.example.com' } };
          new Valkey(chart, name, { auth: 'none', exporter: false, ...extras });
          new Manifest(chart, 'own', configMap('own', { region: '${region}' }));
          if (folder === 'flux') {
            const probed = deployment('probed');
            const containers = [{ ...probed.spec.template.spec.containers[0], livenessProbe: Probes.storeLiveness() }];
            Object.assign(probed.spec, { replicas: 0, template: { ...probed.spec.template, spec: { containers } } });
            new Manifest(chart, 'probed', probed);
          }
          written = app.synthObjects().filter((object) => JSON.stringify(object).includes('$'));
        }

        await flux.start();
        await shop.createNamespace();
        try {
          await flux.commit(define);
          await flux.delivered(200);
          expect((await get('configmap/own')).data).toEqual({ region: 'north' });
          const ours = written.filter(({ metadata }) => metadata.name !== 'own');
          expect(ours.map(({ metadata }) => metadata.name)).toContain(`${name}-backup`);
          for (const object of ours) expect(await get(`${object.kind}/${object.metadata.name}`)).toMatchObject(object);
        } finally {
          await flux.stop();
          await shop.remove();
        }
      },
      600_000,
    );
  },
  fluxSettings,
);
