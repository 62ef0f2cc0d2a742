import { changesBetween } from '../../../lib/import/types/changes';
import { importKind } from '../../../lib/import/types/module';
import { crdWith, list, object, text } from './support';

const integer = { type: 'integer' };
const tls = object({ secretName: text, ca: text });
const changesOf = (before, after) =>
  changesBetween(before.map(importKind), after.map(importKind)).map(({ sort, text }) => `${sort} ${text}`);

test.each([
  [{ a: text, b: text }, { a: text }, ['removed Jar: spec.b']],
  [{ a: text }, { a: text, b: text }, []],
  [{ a: text }, { b: text }, ['removed Jar: spec.a, unless it was renamed to spec.b']],
  [{ secret: text }, { secretName: text }, ['renamed Jar: spec.secret, probably to spec.secretName']],
  [{ a: integer }, { a: { ...integer, format: 'int64' } }, []],
  [{ a: text }, { b: integer }, ['removed Jar: spec.a']],
  [{ a: text }, { b: text, c: text }, ['removed Jar: spec.a']],
  [{ tls }, { network: object({ tls }) }, ['renamed Jar: spec.tls, probably to spec.network.tls']],
  [
    { a: object({ x: text, y: text, z: text }) },
    { b: object({ x: text, y: text }) },
    ['renamed Jar: spec.a, probably to spec.b', 'removed Jar: spec.b.z'],
  ],
  [{ a: list(tls) }, { a: list(object({ ca: text })) }, ['removed Jar: spec.a[*].secretName']],
  [{ a: text }, { a: integer }, ['narrowed Jar: spec.a is of type integer, not string']],
  [{ a: integer }, { a: { 'x-kubernetes-int-or-string': true } }, []],
  [
    { a: { ...text, enum: ['x', 'y'] } },
    { a: { ...text, enum: ['x', 'z'] } },
    ["narrowed Jar: spec.a no longer takes 'y'"],
  ],
  [{ a: text }, { a: { ...text, enum: ['x'] } }, ["narrowed Jar: spec.a takes only 'x'"]],
  [{ a: { ...text, enum: ['x'] } }, { a: text }, []],
  [
    { a: { ...integer, minimum: 0, maximum: 5 } },
    { a: { ...integer, minimum: 1, maximum: 9 } },
    ['narrowed Jar: spec.a has the minimum 1'],
  ],
  [{ a: text }, { a: { ...text, pattern: '^x' } }, ["narrowed Jar: spec.a has the pattern '^x'"]],
  [{ tls }, { tls: { ...tls, required: ['ca'] } }, ['narrowed Jar: spec.tls.ca is required']],
  [{ a: object({}) }, { a: object({ b: { ...text, default: 'x' } }, { required: ['b'] }) }, []],
  [
    { tls },
    { tls: { ...tls, 'x-kubernetes-validations': [{ rule: 'has(self.ca)', message: 'give a ca' }] } },
    ['narrowed Jar: spec.tls has a new rule: give a ca'],
  ],
  [{ a: text }, { a: { ...text, description: 'Other words.' } }, []],
])('from %j to %j', (before, after, expected) => {
  const [old, now] = [before, after].map((fields) => [crdWith('Jar', { spec: object(fields) })]);
  expect(changesOf(old, now)).toEqual(expected);
});

test('a kind that goes, a version that changes, and a new guess at data', () => {
  const before = [crdWith('Jar', { spec: object({ a: text }) }, { name: 'v1beta1' }), crdWith('Lid', {})];
  expect(changesOf(before, [crdWith('Jar', { spec: object({ storage: tls }) })])).toEqual([
    'changed Jar: it writes larder.example.com/v1; larder.example.com/v1beta1 is no longer served',
    'removed Jar: spec.a',
    'changed Jar: it is now kept from pruning',
    'removed Lid (larder.example.com/v1)',
  ]);
});
