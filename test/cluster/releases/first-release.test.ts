import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { OperatorBundle } from 'opsynth';
import { apply, describeOnCluster, get, kubectl } from '../../support/kubectl';
import { configMap, testApp } from '../plan-support';
import { configMapsOf, deploy, historyOf, namespaceOf } from './support';

// The folder and the state of an app that the first release, which kept no inventory, has deployed.
const sample = join(__dirname, '../../fixtures/releases/no-inventory');

describeOnCluster('an app that was deployed before there was an inventory', () => {
  test('keeps its state, and its objects join at the next deploy', async () => {
    const app = testApp('first-release', { namespace: 'stored' });
    cpSync(join(sample, 'dist'), app.directory, { recursive: true });
    kubectl(['apply', '--server-side', '--field-manager=opsynth', '-f', app.directory]);
    const state = readFileSync(join(sample, 'state.json'), 'utf8').replaceAll(
      'NAMESPACE-UID',
      get('ns', 'stored').metadata.uid,
    );
    apply(
      [namespaceOf(app.stateNamespace), ...JSON.parse(state)],
      ['-n', app.stateNamespace, '--field-manager=opsynth'],
    );
    expect((await app.status()).bundles).toMatchObject([{ bundle: 'stored/site', deployedVersion: '1.0.0' }]);

    await app.opsynth([...deploy, '--prune']);
    expect(await historyOf(app)).toMatchObject([{ revision: 1, summary: 'changed no object' }]);
    const define = (region: string) =>
      app.synth((chart) => {
        const parameters = { region: { default: region, immutable: true } };
        const site = new OperatorBundle(chart, 'site', { createNamespace: true, version: '1.0.0', parameters });
        site.addObject(configMap('settings'));
      }, 'shop');
    define('west');
    expect(await app.opsynth(deploy, 1)).toContain("would change from 'east' to 'west'");
    define('east');
    await app.opsynth([...deploy, '--prune']);
    expect([...configMapsOf(app), ...app.names('deployments,secrets,pvc')]).toEqual([
      'settings',
      'persistentvolumeclaim/reports',
    ]);
  });
});
