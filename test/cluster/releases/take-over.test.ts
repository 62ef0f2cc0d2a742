import { execFileSync } from 'node:child_process';
import { OperatorBundle } from 'opsynth';
import { describeOnCluster, get, testKubeconfig } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { configMap, testApp } from '../plan-support';
import { deploy, widgetKind, workload } from './support';

describeOnCluster(
  'a running Helm release of an operator',
  () => {
    // Helm 3 patches as the client sees fit, and Helm 4 applies on the server.
    test.concurrent.each(['false', 'true'])(
      'is refused by name, and taken over without a restart (--server-side=%s)',
      async (serverSide) => {
        const app = testApp('helm');
        const { crd, resource } = widgetKind();
        const operator = (env: object[], image = 'busybox:1.35') =>
          workload('Deployment', 'operator', 1, { env, image });
        const mode = [{ name: 'MODE', value: 'fast' }];
        const others = [
          configMap('settings', { level: 'info' }),
          { apiVersion: 'v1', kind: 'Service', metadata: { name: 'metrics' }, spec: { ports: [{ port: 8080 }] } },
        ];
        const chart = temporaryFolder({
          'Chart.yaml': 'apiVersion: v2\nname: widgets\nversion: 1.0.0\n',
          'crds/widgets.yaml': JSON.stringify(crd(['v1'])),
          'templates/all.yaml': [operator(mode), ...others].map((each) => JSON.stringify(each)).join('\n---\n'),
        });
        const flags = ['--kubeconfig', testKubeconfig(), '-n', app.namespace, `--server-side=${serverSide}`];
        execFileSync(setting('OPSYNTH_TEST_HELM'), [
          'install',
          'widgets',
          chart,
          '--create-namespace',
          '--wait',
          ...flags,
        ]);
        const pods = () => get('pods', '-n', app.namespace).items.map(({ metadata }) => metadata.uid);
        const before = pods();
        expect(before).toHaveLength(1);
        const adopt = (...objects: object[]) =>
          app.synth((scope) => OperatorBundle.fromManifests(scope, 'widgets', { objects, namespace: app.namespace }));

        adopt(crd(['v1']), operator([]), ...others);
        expect(await app.opsynth([...deploy, '--force-conflicts'], 1)).toContain(
          `the Helm release ${app.namespace}/widgets owns ConfigMap ${app.namespace}/settings`,
        );
        expect(await app.opsynth([...deploy, '--take-ownership', '--dry-run'])).toMatch(/restart: Deployment .* Helm/);

        adopt(crd(['v1']), operator(mode), ...others);
        expect(await app.opsynth([...deploy, '--take-ownership'])).not.toContain('restart:');
        expect(pods()).toEqual(before);
        expect(get('replicasets', '-n', app.namespace).items).toHaveLength(1);
        expect(JSON.stringify(get('deployment/operator', '-n', app.namespace, '--show-managed-fields'))).not.toMatch(
          /"(meta\.)?helm\b/i,
        );
        await app.opsynth(['drift']);

        // What Helm had set can now change, and be pruned, with no flag for conflicts.
        adopt(crd(['v1', 'v2']), operator(mode), configMap('settings', { level: 'debug' }));
        await app.opsynth([...deploy, '--prune']);
        expect(get('crd', resource).spec.versions).toHaveLength(2);
        expect(app.names('services')).toEqual([]);
        expect(pods()).toEqual(before);
      },
    );
  },
  ['OPSYNTH_TEST_HELM'],
);
