import { join } from 'node:path';
import { OperatorBundle, ValkeyOperator } from 'opsynth';
import { valkeyReleases } from '../../lib/valkey/operator/release';
import { importFrom, load } from '../import/types/support';
import { apply, describeOnCluster, get, kubectl, tryKubectl } from '../support/kubectl';
import { newChart } from '../support/objects';
import { setting } from '../support/settings';
import { testApp } from './plan-support';
import { loadImages } from './valkey-operator/stand-ins';

function suite() {
  const newest = valkeyReleases.at(-1);
  const app = testApp('imported');
  const { namespace } = app;

  // Its nodes have finalizers, so they can only go while the operator runs.
  afterAll(() => tryKubectl(['delete', 'valkeyclusters,valkeynodes', '--all', '-n', namespace, '--timeout=60s']));

  test('its resource is deployed, awaited, changed and rolled back', async () => {
    loadImages(newest.image, setting('OPSYNTH_TEST_NEWEST_VALKEY_OPERATOR'));
    const sources = join(setting('OPSYNTH_TEST_NEWEST_SOURCES'), 'valkey-operator');
    const { ValkeyCluster } = load((await importFrom(join(sources, 'config/crd/bases'))).text);
    // Other tests may have installed the CRDs, and may still need them.
    const missing = newest.crds().filter(({ metadata }) => !tryKubectl(['get', 'crd', metadata.name]).ok);
    if (missing.length > 0) apply(missing, ['--field-manager=opsynth']);
    // As plain objects, so that nothing but the imported class knows the kind and its health.
    const { app: install, chart } = newChart();
    const props = { namespace, createNamespace: true, watchNamespaces: [namespace], install: 'without-crds' as const };
    new ValkeyOperator(chart, 'operator', { ...props, release: newest.name });
    const objects = install.synthObjects();

    const synth = (colour: string) =>
      app.synth((scope) => {
        const containers = [{ name: 'server', env: [{ name: 'COLOUR', value: colour }] }];
        const spec = { shards: 1, replicas: 0, image: 'valkey/valkey:9.1.0', exporter: { enabled: false }, containers };
        new ValkeyCluster(scope, 'jars', { spec });
        OperatorBundle.fromManifests(scope, 'operator', { objects });
      });
    function expectReadyAt(generation: number) {
      const { metadata, status } = get('valkeycluster', 'jars', '-n', namespace);
      expect(metadata.generation).toBe(generation);
      const ready = { type: 'Ready', status: 'True', observedGeneration: generation };
      expect(status.conditions).toContainEqual(expect.objectContaining(ready));
    }
    const colour = () =>
      kubectl(['exec', '-n', namespace, 'valkey-jars-0-0-0', '--', 'sh', '-c', 'echo $COLOUR']).trim();

    synth('red');
    expect(await app.plan(['run', 'deploy', '--yes'])).toMatch(/waiting: ValkeyCluster .*condition Ready/);
    expectReadyAt(1);
    expect(colour()).toBe('red');
    synth('blue');
    await app.plan(['run', 'deploy', '--yes']);
    expectReadyAt(2);
    expect(colour()).toBe('blue');
    await app.opsynth(['rollback', '--yes']);
    expectReadyAt(3);
    expect(colour()).toBe('red');
  }, 900_000);
}

describeOnCluster('an imported operator', suite, [
  'OPSYNTH_TEST_NEWEST_VALKEY_OPERATOR',
  'OPSYNTH_TEST_NEWEST_SOURCES',
]);
