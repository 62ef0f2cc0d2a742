import { readFileSync } from 'node:fs';
import { readCrds } from '../../../lib/import/types/read-crds';
import { readManifests } from '../../../lib/yaml/manifest-files';
import { newChart } from '../../support/objects';
import { temporaryFolder } from '../../support/temporary';
import { crdWith, fileWith, importFrom, larder, list, load, object, text, typeErrors } from './support';

const awkward =
  'a */ globalThis.escaped = 1; /* "\'`${b}\\ \u2028 \u202e\n}\n[k: string]: x\n@internal\r// @ts-nocheck';
const keys = [awkward, '__proto__', 'constructor', 'length', '$ref', 'properties', 'description', 'id', '[k: string]'];
const awkwardSpec = object(
  Object.fromEntries(
    keys.map((key) => [
      key,
      object({ mode: { ...text, enum: [awkward, '[]'], default: awkward, description: awkward } }),
    ]),
  ),
  { description: awkward },
);
const awkwardCrds = [
  crdWith('Awkward', { spec: awkwardSpec }),
  ...['Object', 'Record', 'JSON', 'class', 'my-kind', 'S3bucket', 'AwkwardSpec'].map((kind) =>
    crdWith(kind, { spec: object({ names: { type: 'object', additionalProperties: list(list(text)) } }) }),
  ),
  crdWith('Record', { spec: object({ ttl: { type: 'integer' } }) }, { group: 'dns.larder.example.com' }),
];

test('the module for two kinds reads like this', async () => {
  const { text } = await importFrom(larder);
  expect(text.replace(/"crd":".*/g, '"crd":…')).toMatchSnapshot();
});

test('pasted resources compile, and mistakes do not', async () => {
  const good = [
    `new Pantry(chart, 'a', { spec: { shelves: 1 } });`,
    `new Pantry(chart, 'a', { apiVersion: 'larder.example.com/v1', kind: 'Pantry', metadata: { name: 'b', creationTimestamp: null }, spec: { shelves: 1, note: null }, status: {} });`,
    `new PantryV1(chart, 'a', { spec: { shelves: 1, climate: 'dry', storage: { size: '1Gi' }, tags: { a: ['sour'] }, extras: { any: [1] } } }, { keep: false });`,
    `new Pantry(chart, 'a', { spec: { shelves: 1, storage: { size: 5 }, sidecars: [] as readonly k8s.Container[] } });`,
    `new PantryV1Beta1(chart, 'a', { spec: { size: 1 } });`,
    `new recipe(chart, 'a', { steps: ['stir'] }); new Recipe(chart, 'b');`,
    `new odd.Object(chart, 'a', { spec: { names: { a: [['b']] } } }); new odd.RecordDnsLarderExampleCom(chart, 'a', { spec: { ttl: 1 } });`,
  ];
  const bad = {
    [`new Pantry(chart, 'a', { spec: { shelves: 1, spares: 1 } });`]: "'spares' does not exist",
    [`new Pantry(chart, 'a', { spec: { shelves: 1, climate: 'wet' } });`]: '"wet"',
    [`new Pantry(chart, 'a', { spec: { shelves: 1, tags: { a: ['hot'] } } });`]: '"hot"',
    [`new Pantry(chart, 'a', { spec: { shelves: 1, sidecars: [{ name: 'a', imge: 'b' }] } });`]:
      "'imge' does not exist",
    [`new Pantry(chart, 'a', { spec: {} });`]: "'shelves' is missing",
    [`new Pantry(chart, 'a', { spec: { shelves: 1, size: 1 } });`]: "'size' does not exist",
    [`new Pantry(chart, 'a', { apiVersion: 'larder.example.com/v1beta1', spec: { shelves: 1 } });`]: 'v1beta1',
  };
  const head = `import type { Chart } from 'cdk8s'; import type { k8s } from 'opsynth'; import * as odd from './odd'; import { Pantry, PantryV1, PantryV1Beta1, Recipe, recipe } from './larder'; declare const chart: Chart;`;
  const errors = typeErrors({
    'larder.ts': (await importFrom(larder)).text,
    'odd.ts': (await importFrom(fileWith(...awkwardCrds))).text,
    'main.ts': [head, ...Object.keys(bad), ...good].join('\n'),
  });
  expect(errors).toEqual(
    Object.values(bad).map((part, index) => expect.stringMatching(new RegExp(`^main.ts:${index + 2}: .*${part}`))),
  );
});

test('text from a CRD stays text', async () => {
  const { text } = await importFrom(fileWith(...awkwardCrds));
  expect(text).not.toMatch(/[\u2028\u202e\r]|^ *\* (@internal|@ts-)/m);
  for (const key of keys.slice(1, -1)) expect(text).toContain(`readonly ${key}?: AwkwardSpec`);
  const { app, chart } = newChart();
  new (load(text).Awkward)(chart, 'a', { spec: { [awkward]: { mode: awkward } } });
  expect(app.synthObjects()[0].spec).toEqual({ [awkward]: { mode: awkward } });
  expect('escaped' in globalThis).toBe(false);
});

test('every kind is exported under its own name, where that can be', async () => {
  const exported = load((await importFrom(fileWith(...awkwardCrds))).text);
  const { app, chart } = newChart();
  const names = ['Object', 'Record', 'JSON', 'class', 'MyKind', 'S3bucket', 'RecordDnsLarderExampleCom'];
  names.forEach((name, index) => new exported[name](chart, `n${index}`));
  expect(app.synthObjects().map(({ kind }) => kind)).toEqual([...names.slice(0, 4), 'my-kind', 'S3bucket', 'Record']);
});

test('a type that repeats is declared once', async () => {
  const door = object({ width: { type: 'integer' } });
  const kinds = ['Shed', 'Barn'].map((kind) => crdWith(kind, { spec: object({ door, gates: list(door) }) }));
  const { text } = await importFrom(fileWith(...kinds));
  expect(text.match(/(?<=^export interface )\w+/gm).sort()).toEqual([
    'BarnProps',
    'BarnSpec',
    'SharedDoor',
    'ShedProps',
    'ShedSpec',
  ]);
});

test('the order of files and keys, repeats and other objects change nothing', async () => {
  const reversed = (value) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(
          Object.entries(value)
            .toReversed()
            .map(([key, inner]) => [key, reversed(inner)]),
        )
      : Array.isArray(value)
        ? value.map(reversed)
        : value;
  const crds = readManifests([larder]).map(({ object }) => reversed(object));
  const other = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'larder' } };
  expect((await importFrom(fileWith(other, ...crds.toReversed()), larder)).text).toBe((await importFrom(larder)).text);
});

describe('sources', () => {
  const kindsIn = (path: string) => readCrds([path], {}).crds.map(({ spec }) => spec.names.kind);

  test('an OLM bundle', () => {
    const bundle = temporaryFolder({
      'manifests/crds.yaml': readFileSync(larder),
      'manifests/csv.yaml': 'apiVersion: operators.coreos.com/v1alpha1\nkind: ClusterServiceVersion\n',
      'metadata/annotations.yaml': 'annotations:\n  operators.operatorframework.io.bundle.package.v1: larder\n',
      'bundle.Dockerfile': 'FROM scratch\n',
    });
    expect(kindsIn(bundle)).toEqual(['Pantry', 'recipe']);
  });

  test("a CRD of v1beta1, beside one of kubebuilder's patches", async () => {
    const { spec, ...head } = crdWith('Jar', {});
    const validation = { openAPIV3Schema: { properties: { spec: { properties: { lid: text } } } } };
    const old = { ...head, apiVersion: 'apiextensions.k8s.io/v1beta1' };
    const file = fileWith(
      { ...old, spec: { group: spec.group, names: spec.names, version: 'v1', validation } },
      { ...head, spec: { conversion: { strategy: 'None' } } },
    );
    expect((await importFrom(file)).text).toContain('readonly lid?: string;');
    expect(readCrds([file], {}).notes).toEqual([`${file}:2: this is only a part of a CRD, so it is left out`]);
  });

  test.each([
    ['no CRD', [{ apiVersion: 'v1', kind: 'Namespace' }], /found no CRD in .*; give the operator's install files/],
    ['two releases', [crdWith('Jar', {}), crdWith('Jar', { a: text })], /:2: another CRD for Jar is at .*:1; give/],
    ['a wrong type', [crdWith('Jar', { a: { required: 'b' } })], /:1: spec.versions\[0\].*a.required is 'b'; /],
    ['an unknown type', [crdWith('Jar', { a: list({ type: 'String' }) })], /a.items.type is 'String'; did you mean/],
    ['a kind that is no name', [crdWith('Jar {}', {})], /:1: spec.names.kind is 'Jar {}'; use letters/],
    ['no schema', [crdWith('Jar', {}, { schema: undefined })], /:1: spec.versions\[0\].schema: this is required/],
    ['no served version', [crdWith('Jar', {}, { served: false })], /:1: Jar serves no version/],
  ])('%s is refused', (_, objects, message) => {
    expect(() => kindsIn(fileWith(...objects))).toThrow(message);
  });
});
