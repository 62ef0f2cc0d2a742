import { join } from 'node:path';
import { ApiObject, Chart, Include, Testing } from 'cdk8s';
import { OperatorBundle } from '../../../lib/import/operator-bundle';
import { readManifests } from '../../../lib/yaml/manifest-files';
import { identityOf } from '../../../lib/kubernetes/object';
import { App } from '../../../lib/output/app';
import { describeWith, setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';

const install = join(__dirname, '../../../apps/adopted-operator/install.yaml');
const greeting = { apiVersion: 'greeter.example.com/v1', kind: 'Greeting', metadata: { name: 'hi' } };
const objectsIn = (path) => readManifests([path]).map(({ object }) => object);
const byIdentity = (objects) => Object.fromEntries(objects.map((object) => [identityOf(object), object]));

function synth(define) {
  const app = new App();
  define(new Chart(app, 'chart'));
  return app.synthObjects();
}

test('unchanged manifests give the same objects under either App, and the bundle their namespace', () => {
  const chart = Testing.chart();
  expect(OperatorBundle.fromManifests(chart, 'greeter', { paths: [install] }).namespace).toBe('greeter-system');
  expect(Testing.synth(chart)).toEqual(objectsIn(install));
  expect(synth((chart) => OperatorBundle.fromManifests(chart, 'greeter', { paths: [install] }))).toEqual(
    objectsIn(install),
  );
});

test('the objects of a construct join the bundle, and are written once', () => {
  const objects = synth((chart) => {
    OperatorBundle.fromManifests(chart, 'greeter', {
      objects: [new Include(chart, 'files', { url: install })],
      namespace: 'new',
    });
  });
  expect(objects.map(identityOf)).toEqual(
    objectsIn(install).map((each) => identityOf(each).replace('greeter-system', 'new')),
  );
});

test('a resource of an adopted kind, made as `cdk8s import` does, is checked and follows the operator', () => {
  const define = (spec) => (chart) => {
    new ApiObject(chart, 'hi', { ...greeting, spec });
    OperatorBundle.fromManifests(chart, 'greeter', { paths: [install] });
  };
  expect(
    synth(define({ text: 'Hi' }))
      .map(({ kind }) => kind)
      .slice(-2),
  ).toEqual(['Deployment', 'Greeting']);
  expect(() => synth(define({ text: 7 }))).toThrow('spec.text');
});

test('the CRDs can be installed alone, or left out and still check resources', () => {
  const define = (choice, text) => (chart) =>
    OperatorBundle.fromManifests(chart, 'greeter', {
      paths: [install],
      install: choice,
      samples: [{ ...greeting, spec: { text } }],
    });
  expect(synth(define('only-crds', 'Hi')).map(({ kind }) => kind)).toEqual(['CustomResourceDefinition']);
  expect(synth(define('without-crds', 'Hi')).map(({ kind }) => kind)).not.toContain('CustomResourceDefinition');
  expect(() => synth(define('without-crds', 7))).toThrow('spec.text');
});

test('unreadable files are reported together at synthesis, with their lines', () => {
  const folder = temporaryFolder({ 'a.yaml': 'kind: Pod\napiVersion: v1\nkind: Pod\n' });
  const app = new App();
  OperatorBundle.fromManifests(new Chart(app, 'chart'), 'broken', { paths: [folder, join(folder, 'gone.yaml')] });
  expect(() => app.synthObjects()).toThrow(/a\.yaml:3: .*gone\.yaml: there is no such file/s);
});

describeWith(['OPSYNTH_TEST_UPSTREAM'], 'real operators', () => {
  beforeAll(() => jest.spyOn(console, 'warn').mockImplementation(() => {}));

  test.each(['argo-rollouts', 'cloudnative-pg', 'metallb', 'strimzi', 'zalando-postgres'])(
    '%s is adopted unchanged',
    (name) => {
      const path = join(setting('OPSYNTH_TEST_UPSTREAM'), 'operators', name, 'install.yaml');
      const objects = synth((chart) => OperatorBundle.fromManifests(chart, name, { paths: [path] }));
      expect(byIdentity(objects)).toEqual(byIdentity(objectsIn(path)));
    },
  );
});
