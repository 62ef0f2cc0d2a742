import { gadget, gadgetCrd, summarize, thing, thingCrd } from './support';

test('the sample CRD and its resource have no findings, in either order', () => {
  expect(summarize([gadget(), gadgetCrd()])).toEqual([]);
});

test.each([
  ['a missing field with a default', { size: undefined }, []],
  ['a null with a default', { size: null }, []],
  ['a nullable null', { note: null }, []],
  ['any other null', { tags: null }, ['error wrong-type spec.tags']],
  ['a missing required field', { mode: undefined }, ['error required-field spec.mode']],
  ['a mistyped required field', { mode: undefined, mdoe: 'fast' }, ['error unknown-field spec.mdoe']],
  ['a wrong type, which stops the rules above it', { size: '1' }, ['error wrong-type spec.size']],
  ['a value outside an enum', { mode: 'Fast' }, ['error unsupported-value spec.mode']],
  ['a broken bound beside a broken rule', { size: 0 }, ['error out-of-range spec.size', 'error cel-rule spec.count']],
  ['a maximum', { ratio: 0.5, size: 101 }, ['error out-of-range spec.size']],
  ['a length in characters', { note: '😀'.repeat(6) }, []],
  ["a pattern in Go's syntax", { code: 'a1-12' }, ['error invalid-format spec.code']],
  ['a format', { formats: { date: '2023-02-29' } }, ['error invalid-format spec.formats.date']],
  ['a repeated item of a set', { tags: ['a', 'a'] }, ['error duplicate-list-key spec.tags[1]']],
  [
    'keys that are equal by default',
    { ports: [{ port: 1 }, { port: 1, protocol: 'TCP' }] },
    ['error duplicate-list-key spec.ports[1].port'],
  ],
  ['both forms of a oneOf', { source: { url: 'a', path: 'b' } }, ['error schema-choice spec.source']],
  [
    'a field that the server drops',
    { loose: { known: { surplus: 1 } } },
    ['warning unknown-field spec.loose.known.surplus'],
  ],
  ['an embedded object with no kind', { template: { apiVersion: 'v1' } }, ['error required-field spec.template.kind']],
  ['a negative scale', { count: -1 }, ['error out-of-range spec.count']],
])('a resource with %s', (_, fields, expected) => {
  const resource = gadget();
  Object.assign(resource.spec, fields);
  expect(summarize([resource], { crds: [gadgetCrd()] })).toEqual(expected);
});

test('of a status that the server drops, only types and names count', () => {
  const withStatus = (status: object) => summarize([{ ...gadget(), status }], { crds: [gadgetCrd()] });
  expect(withStatus({ phase: 'Down', count: 0.5 })).toEqual([]);
  expect(withStatus({ phase: 1, surplus: 1 })).toEqual([
    'error wrong-type status.phase',
    'error unknown-field status.surplus',
  ]);
});

test('a version that is not served is refused', () => {
  const resource = { ...gadget(), apiVersion: 'differential.opsynth.dev/v1beta1' };
  expect(summarize([resource], { crds: [gadgetCrd()] })).toEqual(['error unknown-kind apiVersion']);
});

test('a CRD that is changed between calls is read again', () => {
  const spec = { type: 'integer' };
  const options = { crds: [thingCrd(spec)] };
  expect(summarize([thing(1)], options)).toEqual([]);
  spec.type = 'string';
  expect(summarize([thing(1)], options)).toEqual(['error wrong-type spec']);
});

const text = { type: 'string' };
const keyed = { type: 'array', 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['a'] };

test.each([
  [{ type: 'array' }, 'error not-structural .items'],
  [{ type: 'text' }, 'error unsupported-value .type'],
  [{ ...text, anyOf: [text] }, 'error not-structural .anyOf[0].type'],
  [{ ...text, $ref: '#/a' }, 'error invalid-crd .$ref'],
  [{ ...text, pattern: '(?!a)' }, 'error invalid-crd .pattern'],
  [{ ...text, default: 1 }, 'error wrong-type .default'],
  [{ type: 'object', default: { a: 1 } }, 'error unknown-field .default.a'],
  [{ type: 'object', properties: { a: text }, additionalProperties: false }, 'error invalid-crd .additionalProperties'],
  [{ type: 'array', items: { ...text, surplus: 1 } }, 'warning unknown-field .items.surplus'],
  [
    { ...keyed, items: { type: 'object', properties: { a: text } } },
    'error invalid-crd .x-kubernetes-list-map-keys[0]',
  ],
  [
    { type: 'array', items: { type: 'boolean', 'x-kubernetes-validations': [{ rule: 'oldSelf' }] } },
    'error invalid-cel .items.x-kubernetes-validations[0].rule',
  ],
])('the schema %j gives %s', (schema, expected) => {
  const prefix = 'spec.versions[0].schema.openAPIV3Schema.properties.spec';
  expect(summarize([thingCrd(schema)]).map((line) => line.replace(prefix, ''))).toEqual([expected]);
});

test.each([
  ['spec.versions', (spec) => (spec.versions[1].storage = true)],
  ['spec.names.shortNames[0]', (spec) => (spec.names.shortNames = ['G'])],
  ['spec.scope', (spec) => (spec.scope = 'Namespace')],
  ['spec.conversion.webhook', (spec) => (spec.conversion.webhook = { conversionReviewVersions: ['v1'] })],
  [
    'spec.versions[0].additionalPrinterColumns[0].jsonPath',
    (spec) => (spec.versions[0].additionalPrinterColumns[0].jsonPath = 'spec'),
  ],
  [
    'spec.versions[0].subresources.scale.specReplicasPath',
    (spec) => (spec.versions[0].subresources.scale.specReplicasPath = '.a'),
  ],
  [
    'spec.versions[0].selectableFields[0].jsonPath',
    (spec) => (spec.versions[0].selectableFields[0].jsonPath = '.spec.tags'),
  ],
])('a CRD is refused for its %s', (field, change) => {
  const crd = gadgetCrd();
  change(crd.spec);
  expect(summarize([crd]).map((line) => line.replace(/ \S+/, ''))).toEqual([`error ${field}`]);
});
