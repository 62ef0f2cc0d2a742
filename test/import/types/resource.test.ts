import { Chart, Testing } from 'cdk8s';
import { OperatorBundle } from '../../../lib';
import { synthesize } from '../../../lib/compile/compile';
import { inferHealth, tryInferData } from '../../../lib/import/types/infer';
import * as stored from '../../fixtures/import/format-1';
import { captureWarnings, deployment, errorsOf, namesOf, newChart } from '../../support/objects';
import { crdWith, fileWith, importFrom, larder, list, load, object, text } from './support';

const warnings = captureWarnings();
const spec = { shelves: 2 };
let Pantry, PantryV1Beta1, Recipe;

beforeAll(async () => ({ Pantry, PantryV1Beta1, Recipe } = load((await importFrom(larder)).text)));

test('a resource is written as it was given, named after its id', () => {
  const { app, chart } = newChart();
  new Pantry(chart, 'a', { spec });
  new PantryV1Beta1(chart, 'b', { metadata: { name: 'old', namespace: 'attic', creationTimestamp: null } });
  new Recipe(chart, 'c', { steps: ['stir'] });
  const apiVersion = 'larder.example.com/v1';
  expect(app.synthObjects()).toEqual([
    { apiVersion, kind: 'Pantry', metadata: { name: 'a', namespace: 'shop' }, spec },
    { apiVersion: `${apiVersion}beta1`, kind: 'Pantry', metadata: { name: 'old', namespace: 'attic' } },
    { apiVersion, kind: 'recipe', metadata: { name: 'c' }, steps: ['stir'] },
  ]);
  expect(warnings).toEqual([expect.stringContaining('deprecated')]);
});

test.each([
  [{ spec: { shelves: 0 } }, undefined, /^shop\/a: spec.shelves is 0; /],
  [{ spec: { shelves: 1, spare: 1 } }, undefined, /spare must be below shelves/],
  [{ spec: { shelves: 1, spares: 1 } }, undefined, /spec.spares.*did you mean 'spare'/],
  [{ spec: { ...spec, sidecars: [{ name: 'Side' }] } }, undefined, /spec.sidecars\[0\].name is 'Side'; the pods made/],
  [{ spec, apiVersion: 'larder.example.com/v2' }, undefined, /this class writes 'larder.example.com\/v1'/],
  [{ spec, metadata: 'a' }, undefined, /metadata is 'a'; use an object/],
  [{ spec }, { health: { ready: [] } }, /options.health.ready is \[\]; give at least one/],
  [{ spec }, { kep: true }, /options.kep: .*did you mean 'keep'/],
])('with the operator installed elsewhere, %j and %j are refused', (props, options, message) => {
  const { app, chart } = newChart();
  new Pantry(chart, 'a', props, options);
  expect(errorsOf(app)).toEqual([expect.stringMatching(message)]);
});

test("it is checked under cdk8s's own App", () => {
  const chart = new Chart(Testing.app(), 'shop');
  new Pantry(chart, 'a', { spec: { ...spec, sidecars: [{ name: 'a' }, { name: 'a' }] } });
  expect(() => Testing.synth(chart)).toThrow(/sidecars\[1\].name/);
});

test.each(['all', 'without-crds'] as const)('it comes after an operator that installs %s', (install) => {
  const { app, chart } = newChart();
  new Pantry(chart, 'a', { spec });
  OperatorBundle.fromManifests(chart, 'larder', { paths: [larder], objects: [deployment('operator')], install });
  const steps = synthesize(app).steps.map(({ resources }) => namesOf(resources.map(({ object }) => object)));
  expect(steps.slice(-2)).toEqual([['Deployment operator'], ['Pantry a']]);
});

test.each([
  ['nothing', undefined, [[{ condition: 'Ready' }]]],
  ['another health', { ready: [{ condition: 'Full' }] }, [[{ condition: 'Full' }]]],
  ['false', false, []],
])('with %s given to one resource, all of the kind share one health', (_, health, expected) => {
  const { app, chart } = newChart();
  new Pantry(chart, 'a', { spec }, { health });
  new Pantry(chart, 'b', { spec });
  expect(synthesize(app).health.map(({ ready }) => ready)).toEqual(expected);
});

test.each([
  ['the same health', { ready: { type: 'boolean' } }, 1],
  ['another health', { phase: { ...text, enum: ['Running'] } }, 0],
  ['no health', {}, 0],
])('a guess holds for two versions only if it fits both, where the second has %s', async (_, status, checks) => {
  const crd = crdWith('Jar', { status: object({ ready: { type: 'boolean' } }) });
  crd.spec.versions.push(...crdWith('Jar', { status: object(status) }, { name: 'v2', storage: false }).spec.versions);
  const { JarV1, JarV2 } = load((await importFrom(fileWith(crd))).text);
  const { app, chart } = newChart();
  new JarV1(chart, 'a');
  new JarV2(chart, 'b');
  expect(synthesize(app).health).toHaveLength(checks);
});

test('a kind with storage is kept, unless the user says otherwise', () => {
  const { app, chart } = newChart();
  new Pantry(chart, 'a', { spec });
  new Pantry(chart, 'b', { spec }, { keep: false });
  new Recipe(chart, 'c');
  expect([...synthesize(app).resources.values()].map(({ keep }) => keep)).toEqual([true, false, false]);
});

test('a module of format 1 keeps working, and one of a later format is refused', async () => {
  const { app, chart } = newChart();
  new stored.Pantry(chart, 'a', { spec });
  const { resources, health } = synthesize(app);
  expect([resources.get('shop/a').keep, health[0].ready]).toEqual([true, [{ condition: 'Ready' }]]);
  new stored.Pantry(chart, 'b', { spec: { shelves: 1, spare: 1 } });
  expect(errorsOf(app)).toEqual([expect.stringContaining('spare must be below shelves')]);
  const later = load((await importFrom(larder)).text.replaceAll('"format":1', '"format":2'));
  expect(() => new later.Pantry(chart, 'c', { spec })).toThrow('a later release of opsynth');
});

describe('inference', () => {
  const conditions = (type = {}, more = {}) => ({
    conditions: { ...list(object({ type: { ...text, ...type } })), ...more },
  });
  const phase = (...values: string[]) => ({ phase: { ...text, enum: values } });
  const ready = (condition: string) => ({ ready: [{ condition }] });
  const running = { ready: [{ field: 'status.phase', equals: 'Running' }] };
  test.each([
    ['conditions of listed types', conditions({ enum: ['Synced', 'Available'] }), ready('Available')],
    ['a default condition', conditions({}, { default: [{ type: 'Ready' }] }), ready('Ready')],
    ['a described condition', conditions({}, { description: 'Known types are "Ready".' }), ready('Ready')],
    ["kubebuilder's stock description", conditions({}, { description: '- "Available": it works' }), undefined],
    ['conditions without names', conditions(), undefined],
    ['a phase', phase('Pending', 'Running', 'Failed'), running],
    [
      'a phase with a generation',
      { ...phase('Running', 'Failed'), observedGeneration: { type: 'integer' } },
      { ...running, failed: [{ field: 'status.phase', equals: 'Failed' }] },
    ],
    ['a phase that ends', phase('Running', 'Succeeded'), undefined],
    ['a flag', { ready: { type: 'boolean' } }, { ready: [{ field: 'status.ready', equals: true }] }],
    ['a count', { ready: { type: 'integer' } }, undefined],
  ])('health from %s', (_, status, expected) => {
    expect(inferHealth(crdWith('Jar', { status: object(status) }).spec.versions[0]).health).toEqual(expected);
  });

  test.each([
    ['Jar', { server: object({ persistence: object({}) }) }, 'it has spec.server.persistence'],
    ['JarDatabase', {}, 'its name suggests data'],
    ['Jar', { volumes: list(object({ persistentVolumeClaim: object({}) })) }, undefined],
  ])('data in %s with %j', (kind, fields, expected) => {
    expect(tryInferData(crdWith(kind, { spec: object(fields) }))).toBe(expected);
  });
});
