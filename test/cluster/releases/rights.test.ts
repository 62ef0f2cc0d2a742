import type { Chart } from 'cdk8s';
import { apply, describeOnCluster, get } from '../../support/kubectl';
import { configMap, testApp } from '../plan-support';
import { withManualsRights } from './rights';
import { add, configMapsOf, deploy, secret, workload } from './support';

describeOnCluster('the rights that the manual calls needed', () => {
  test('are enough for every command, and what they do not cover is left and named', async () => {
    const app = testApp('rights');
    const kubeconfig = withManualsRights(app, ['opsynth-state', 'opsynth-objects']);
    const opsynth = (args: string[], code = 0) => app.opsynth(args, code, kubeconfig);
    const define =
      (text: string, ...more: object[]) =>
      (chart: Chart) =>
        add(chart, [
          configMap(text),
          secret('login', { text }),
          workload('Deployment', 'web', 0, { args: [text] }),
          ...more,
        ]);
    // Enough of one kind that the runner would rather list them.
    const many = Array.from({ length: 25 }, (_, index) => secret(`many-${index}`, {}));

    app.synth(define('one', ...many));
    await opsynth(deploy);
    app.synth(define('two'));
    await opsynth([...deploy, '--prune', '--dry-run']);
    await opsynth(['drift'], 1);
    await opsynth([...deploy, '--prune']);
    expect([...configMapsOf(app), ...app.names('secrets')]).toEqual(['two', 'secret/login']);
    await opsynth(['drift']);
    await opsynth(['plan', 'status']);
    await opsynth(['rollback', '--yes']);
    expect(configMapsOf(app)).toEqual(['one']);
    expect(await opsynth(['history'])).toMatch(/^3 .* deployed +rollback to 1/m);

    const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'beyond' } };
    app.synth(define('three', account));
    expect(await opsynth([...deploy, '--rollback-on-failure'], 1)).toMatch(/cannot patch .*\n.*back at revision 3/);
    expect(get('deployment/web', '-n', app.namespace).spec.template.spec.containers[0].args).toEqual(['one']);

    apply([account], ['-n', app.namespace]);
    app.synth(define('one'));
    expect(await opsynth(['plan', 'run', 'cleanup', '--yes', '--prune'])).toContain('beyond: you may not read it');
    expect([...configMapsOf(app), ...app.names('secrets,deployments')]).toEqual([]);
  });
});
