import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Chart } from 'cdk8s';
import { App, OperatorBundle } from 'opsynth';
import { synthesize } from '../../lib/compile/compile';
import { isHook } from '../../lib/import/helm/hooks';
import { groupKindOf } from '../../lib/kubernetes/object';
import { parseManifests } from '../../lib/yaml/manifest-files';
import { chartWith, hook } from '../import/helm/charts';
import { describeOnCluster, get, testKubeconfig, tryKubectl } from '../support/kubectl';
import { setting } from '../support/settings';
import { configMap, job, testApp } from './plan-support';

const stream = (objects) => objects.map((object) => JSON.stringify(object)).join('\n');

describeOnCluster(
  "a chart's hooks",
  () =>
    test('run at the install, at each upgrade, on request and at the end', async () => {
      const app = testApp('hooks');
      const chart = chartWith([
        configMap('settings', { colour: '{{ .Values.colour }}' }),
        hook(job('seed', 'echo seeded'), 'pre-install', { policy: 'hook-succeeded' }),
        hook(job('migrate', 'echo migrated'), 'post-install,pre-upgrade'),
        hook(configMap('upgraded'), 'post-upgrade'),
        hook(job('smoke', 'echo smoked'), 'test'),
        hook(job('drain', 'echo drained'), 'pre-delete'),
      ]);
      const synth = (colour: string) =>
        app.synth((scope) => {
          const helm = setting('OPSYNTH_TEST_HELM');
          OperatorBundle.fromHelmChart(scope, 'larder', { chart, helm, values: { colour }, createNamespace: true });
        });
      const said = async (...args: string[]) => [
        ...new Set((await app.opsynth([...args, '--yes'])).match(/\b(seeded|migrated|smoked|drained)\b/g)),
      ];
      const left = () => app.names('configmaps,jobs').filter((name) => !name.includes('kube-root'));
      const colour = () => get('configmap', 'settings', '-n', app.namespace).data.colour;

      synth('red');
      expect(await said('plan', 'run', 'deploy')).toEqual(['seeded', 'migrated']);
      expect(left()).toEqual(['configmap/settings', 'job.batch/migrate']);
      synth('blue');
      expect(await said('plan', 'run', 'deploy', '--prune')).toEqual(['migrated']);
      expect([colour(), left()]).toEqual(['blue', ['configmap/settings', 'configmap/upgraded', 'job.batch/migrate']]);
      expect(await said('rollback')).toEqual(['migrated']);
      expect(colour()).toBe('red');
      expect(await said('plan', 'run', 'test')).toEqual(['smoked']);
      expect(await said('plan', 'run', 'cleanup')).toEqual(['drained']);
      expect(left()).toEqual([]);
    }),
  ['OPSYNTH_TEST_HELM', 'OPSYNTH_TEST_SOAK'],
);

describeOnCluster(
  "a chart's hooks that stay",
  () =>
    test('do not hold up a prune when they are new, and outlive a cleanup when they are kept', async () => {
      const app = testApp('kept-hooks');
      const annotations = { 'helm.sh/hook': 'pre-install', 'helm.sh/resource-policy': 'keep' };
      const kept = { ...configMap('kept'), metadata: { name: 'kept', annotations } };
      const synth = (...more: object[]) =>
        app.synth((scope) => {
          const chart = chartWith([kept, hook(configMap('farewell'), 'pre-delete'), ...more]);
          const helm = setting('OPSYNTH_TEST_HELM');
          OperatorBundle.fromHelmChart(scope, 'larder', { chart, helm, createNamespace: true });
        });
      const left = () => app.names('configmaps').filter((name) => !name.includes('kube-root'));

      synth(configMap('old'));
      await app.plan(['run', 'deploy', '--yes']);
      synth(configMap('new'), hook(configMap('late'), 'pre-install'));
      await app.plan(['run', 'deploy', '--prune', '--yes']);
      expect(left()).toEqual(['configmap/kept', 'configmap/new']);
      await app.plan(['run', 'cleanup', '--yes']);
      expect(left()).toEqual(['configmap/kept']);
    }),
  ['OPSYNTH_TEST_HELM', 'OPSYNTH_TEST_SOAK'],
);

describeOnCluster(
  'public charts',
  () => {
    const folder = setting('OPSYNTH_TEST_CHARTS');
    const names = readdirSync(folder).flatMap((file) => /^(.*)\.yaml$/.exec(file)?.[1] ?? []);

    test.each(names)('%s has the objects that helm install makes', (name) => {
      const { namespace } = testApp('chart');
      const chart = [join(folder, name), join(folder, `${name}.tgz`)].find(existsSync);
      const [helm, values] = [setting('OPSYNTH_TEST_HELM'), join(folder, `${name}.yaml`)];
      const run = (...args: string[]) =>
        execFileSync(helm, [...args, '-n', namespace, '--kubeconfig', testKubeconfig()], { maxBuffer: 1e9 });
      const app = new App({ kubernetesVersion: JSON.parse(tryKubectl(['get', '--raw=/version']).stdout).gitVersion });
      OperatorBundle.fromHelmChart(new Chart(app, 'test', { namespace }), name, { chart, helm, valuesFiles: [values] });
      const all = [...synthesize(app).resources.values()].map(({ object }) => object);
      const deployed = all.filter((object) => !isHook(object));
      const crds = deployed.filter(({ kind }) => kind === 'CustomResourceDefinition');
      // The test removes them, so they must not be anyone else's.
      if (crds.length > 0) expect(tryKubectl(['get', '--ignore-not-found', '-f', '-'], stream(crds)).stdout).toBe('');

      const byName = (objects) =>
        Object.fromEntries(
          objects.map(({ metadata: { namespace: place = namespace, ...metadata }, ...rest }) => [
            `${groupKindOf(rest)} ${place}/${metadata.name}`,
            { ...rest, metadata },
          ]),
        );
      const printed = (...args: string[]) => parseManifests(run(...args), name).map(({ object }) => object);
      try {
        // The hooks' images may not be there, and Helm records the hooks all the same.
        run('install', name, chart, '--values', values, '--create-namespace', '--no-hooks');
        const ofFolder = parseManifests(execFileSync(helm, ['show', 'crds', chart], { maxBuffer: 1e9 }), name);
        const installed = [...ofFolder.map(({ object }) => object), ...printed('get', 'manifest', name)];
        expect(byName(deployed)).toEqual(byName(installed));
        expect(byName(all.filter(isHook))).toEqual(byName(printed('get', 'hooks', name)));
        const difference = tryKubectl(['diff', '--server-side', '--force-conflicts', '-f', '-'], stream(deployed));
        expect(difference).toMatchObject({ ok: true, stdout: '' });
        process.stderr.write(
          `${name}: ${deployed.length} objects and ${all.length - deployed.length} hooks are equal\n`,
        );
      } finally {
        run('uninstall', name, '--no-hooks', '--ignore-not-found');
        if (crds.length > 0) tryKubectl(['delete', '--ignore-not-found', '--wait=false', '-f', '-'], stream(crds));
      }
    });
  },
  ['OPSYNTH_TEST_HELM', 'OPSYNTH_TEST_CHARTS'],
);
