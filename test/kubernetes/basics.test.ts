import { formatPath, valueAt } from '../../lib/kubernetes/field-path';
import { copyJson, equalJson } from '../../lib/kubernetes/json';
import { dataKey, portName, qualifiedName } from '../../lib/kubernetes/names';
import { parseQuantity } from '../../lib/kubernetes/quantity';
import { suggestName } from '../../lib/kubernetes/suggest';
import { isInVersionRange, parseVersionRange } from '../../lib/kubernetes/version-range';
import { targetOf } from '../../lib/kubernetes/versions';

test.each([
  ['1', 1_000_000_000n],
  [0.5, 500_000_000n],
  ['100m', 100_000_000n],
  ['1.5Ki', 1_536_000_000_000n],
  ['1e3', 1_000_000_000_000n],
  ['0.1n', 1n],
  ['-2k', -2_000_000_000_000n],
  ['1GiB', undefined],
  ['1K', undefined],
  ['', undefined],
  [NaN, undefined],
])('the quantity %p is %p billionths', (quantity, nanos) => {
  expect(parseQuantity(quantity)).toBe(nanos);
});

test.each([
  ['v1.31.4-eks-a737599', '>=1.31', true],
  ['1.28.0-gke.1', '>=1.28.0', true],
  ['v1.30.2+k3s1', '>=1.31', false],
  ['1.31', '>=1.31.2', true],
  ['1.31.1', '>=1.31.2', false],
  ['1.34', '>= 1.29, <1.34', false],
  ['1.30', '>=1.31.0-0', false],
  ['1.33', '=>1.29', true],
])('%s in the range %s is %p', (version, range, expected) => {
  expect(isInVersionRange(version, range)).toBe(expected);
});

test.each(['', 'newest', '>>1'])('%p is no range', (range) => {
  expect(parseVersionRange(range)).toBeUndefined();
});

test('a target is a supported minor version, whatever follows it', () => {
  expect(targetOf('v1.31.4-eks-a737599')).toBe('1.31');
  expect(() => targetOf('1.3')).toThrow("kubernetesVersion is '1.3'; use one of '1.29'");
  expect(() => targetOf(1.3 as never)).toThrow('kubernetesVersion is 1.3;');
});

test.each([
  [qualifiedName, ['a', 'example.com/A_b'], ['', '/a', 'a/', 'a/b/c', 'Example.com/a']],
  [portName, ['http', 'h2-c'], ['80', 'a--b', 'a'.repeat(16)]],
  [dataKey, ['.env', 'a..b'], ['.', '..a', 'a/b']],
])('name format %# tells good names from bad', (format, good, bad) => {
  expect([...good, ...bad].filter(format.test)).toEqual(good);
});

test('a suggestion is the near name, or else the choices', () => {
  expect(suggestName('sevrer', ['exporter', 'server'])).toBe("did you mean 'server'?");
  expect(suggestName('database', ['exporter', 'server'])).toBe('use one of exporter, server');
});

test("keys that users choose never reach an object's prototype", () => {
  const data = JSON.parse('{"__proto__": {"a": 1}}');
  expect(JSON.stringify(copyJson(data))).toBe('{"__proto__":{"a":1}}');
  expect(valueAt({}, ['constructor'])).toBeUndefined();
  expect(equalJson(data, {})).toBe(false);
});

test('a path brackets list positions and keys that are no plain words', () => {
  expect(formatPath(['spec', 'ports', 0, 'labels', 'example.com/a'])).toBe('spec.ports[0].labels[example.com/a]');
});
