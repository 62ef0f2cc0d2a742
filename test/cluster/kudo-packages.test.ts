import { join } from 'node:path';
import { JsonPatch } from 'cdk8s';
import { type Manifest, OperatorBundle } from 'opsynth';
import { synthesize } from '../../lib/compile/compile';
import { visitsOf } from '../../lib/plan/walk';
import { loose, publicPackages } from '../import/kudo/support';
import { apply, describeOnCluster, eventually, get, kubectl } from '../support/kubectl';
import { newChart } from '../support/objects';
import { setting } from '../support/settings';
import { testApp } from './plan-support';

describeOnCluster(
  'the packages of kudobuilder/operators',
  () => {
    const [checkout, helm] = [setting('OPSYNTH_TEST_KUDO_OPERATORS'), setting('OPSYNTH_TEST_HELM')];
    const { namespace, synth, plan } = testApp('kudo');

    beforeAll(async () => {
      kubectl(['create', 'namespace', namespace]);
      // A Pod is refused until its account is there.
      await eventually(() => get('serviceaccount', 'default', '-n', namespace));
    });

    test.each(publicPackages(checkout))('the server accepts all that $title deploys', ({ path }) => {
      const { app, chart } = newChart();
      const bundle = OperatorBundle.fromKudoPackage(chart, 'demo', { path, namespace, helm });
      const { bundles, resources } = synthesize(app);
      const ids = visitsOf(bundles, loose(bundles.get(bundle.node.path)), 'deploy')
        .flatMap(({ tasks }) => tasks)
        .flatMap((task) => (task.kind === 'apply' ? task.resources : task.kind === 'pipe' ? [task.pod] : []));
      const objects = ids.map((id) => loose(resources.get(id)).object);
      expect(apply(objects, ['--dry-run=server']).trim().split('\n')).toHaveLength(objects.length);
    });

    test('first-operator runs to completion', async () => {
      synth((chart) => {
        const path = join(checkout, 'repository/first-operator/operator');
        const bundle = OperatorBundle.fromKudoPackage(chart, 'first', { path, helm });
        (bundle.node.findChild('Deployment.nginx-deployment') as Manifest).addJsonPatch(
          JsonPatch.replace('/spec/template/spec/containers/0/image', 'busybox:1.35'),
          JsonPatch.add('/spec/template/spec/containers/0/command', ['sleep', '3600']),
          JsonPatch.add('/spec/template/spec/terminationGracePeriodSeconds', 1),
        );
      });
      await plan(['run', 'deploy', '--yes']);
      expect(get('deployment', 'nginx-deployment', '-n', namespace).status.readyReplicas).toBe(2);
    });
  },
  ['OPSYNTH_TEST_KUDO_OPERATORS', 'OPSYNTH_TEST_HELM'],
);
