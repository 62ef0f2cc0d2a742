import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mergeAs, strategicMerge } from '../../lib/pod/strategic-merge';
import { describeWith } from '../support/settings';
import { frozen } from './frozen';
import { patchLocally } from './local-kubectl';

const fixtures = join(__dirname, '../fixtures/merge');
const pod = (spec, metadata = {}) => ({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'p', ...metadata }, spec });
const named = (...names) => names.map((name) => ({ name }));
const three = pod({ containers: named('a', 'b', 'c') });

test.each(readdirSync(fixtures))('equals the recorded output of kubectl: %s', (file) => {
  const { base, patch, expected } = frozen(JSON.parse(readFileSync(join(fixtures, file), 'utf8')));
  expect(strategicMerge(base, patch)).toStrictEqual(expected);
});

const oddities = [
  { rule: 'an empty namespace is dropped', base: pod({}, { namespace: '' }), patch: {}, expected: pod({}) },
  {
    rule: 'a new item keeps its nulls and directives',
    base: pod({ containers: [] }),
    patch: { spec: { containers: [{ name: 'n', image: null, env: [{ $patch: 'replace' }] }] } },
    expected: pod({ containers: [{ name: 'n', image: null, env: [{ $patch: 'replace' }] }] }),
  },
  {
    rule: 'a new field loses them, with the objects that they are in',
    base: pod({}),
    patch: { spec: { affinity: { nodeAffinity: null, podAffinity: { $patch: 'replace' } } } },
    expected: pod({ affinity: {} }),
  },
  {
    rule: 'a deleted object stays, empty',
    base: pod({ nodeSelector: { disk: 'ssd' } }),
    patch: { spec: { nodeSelector: { $patch: 'delete' } } },
    expected: pod({ nodeSelector: {} }),
  },
  {
    rule: 'under $setElementOrder a new item takes the place that a deletion frees',
    base: three,
    patch: {
      spec: { '$setElementOrder/containers': named('n'), containers: [{ name: 'a', $patch: 'delete' }, { name: 'n' }] },
    },
    expected: pod({ containers: named('b', 'c', 'n') }),
  },
  {
    rule: 'repeats in the base are removed',
    base: pod({}, { finalizers: ['a', 'a', 'b'] }),
    patch: { metadata: { finalizers: ['c'] } },
    expected: pod({}, { finalizers: ['a', 'c', 'b'] }),
  },
];

const refusals = [
  [
    'an item without its key',
    three,
    { spec: { containers: [{ image: 'x' }] } },
    "spec.containers: every item needs a 'name'",
  ],
  ['an unknown directive', three, { spec: { $patch: 'merge' } }, "spec.$patch: use 'delete' or 'replace'"],
  ['a field outside $retainKeys', three, { spec: { $retainKeys: [], hostname: 'h' } }, 'spec.hostname: a field'],
  ['mixed items', three, { spec: { containers: ['a'] } }, 'not object, string'],
  ['a directive without a list', three, { spec: { $setElementOrder: [] } }, 'write $setElementOrder/'],
  [
    'a contradicting order',
    three,
    { spec: { '$setElementOrder/containers': named('a', 'b'), containers: named('b', 'a') } },
    'in the same order',
  ],
  ['a merge inside an unknown field', pod({ afinity: {} }), { spec: { afinity: {} } }, "did you mean 'affinity'?"],
  ['a result with no kind', three, { $patch: 'delete' }, 'no kind'],
  ['a custom resource', { ...three, apiVersion: 'example.com/v1' }, {}, 'no merge rules for Pod of example.com/v1'],
  [
    'a CRD',
    { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata: { name: 'c' } },
    {},
    'no merge rules',
  ],
  ['a base with no kind', { spec: {} }, {}, 'needs an apiVersion and a kind'],
  ['a list for a patch', three, [], 'the patch must be an object'],
];

test.each(oddities)('$rule', ({ base, patch, expected }) => {
  expect(strategicMerge(frozen(base), frozen(patch))).toStrictEqual(expected);
});

test.each(refusals)('refuses %s', (_, base, patch, message) => {
  expect(() => strategicMerge(base, patch)).toThrow(message);
});

describeWith(['OPSYNTH_TEST_KUBECTL'], 'kubectl agrees', () => {
  test.each(oddities)('$rule', ({ base, patch, expected }) => {
    expect(patchLocally(JSON.stringify(base), 'strategic', patch).result).toEqual(expected);
  });

  test.each(refusals)('refuses %s', (_, base, patch) => {
    expect(patchLocally(JSON.stringify(base), 'strategic', patch).result).toBeUndefined();
  });
});

test('the result shares nothing with the inputs', () => {
  const patch = { spec: { tolerations: [{ key: 'k' }] } };
  const { spec } = strategicMerge(three, patch);
  expect(spec.containers[0]).not.toBe(three.spec.containers[0]);
  expect(spec.tolerations[0]).not.toBe(patch.spec.tolerations[0]);
});

test('keys that JavaScript treats specially are keys like any other', () => {
  const labels = JSON.parse('{"__proto__": "a", "constructor": "b"}');
  const merged = strategicMerge(pod({}, { labels: { toString: 'c' } }), { metadata: { labels } });
  expect(JSON.stringify(merged.metadata.labels)).toBe('{"toString":"c","__proto__":"a","constructor":"b"}');
});

test('a patch that contains itself is refused', () => {
  const patch = { spec: {} };
  patch.spec.again = patch;
  expect(() => strategicMerge(three, patch)).toThrow('does it contain itself?');
});

test('mergeAs merges a fragment, and takes undefined as absent', () => {
  const merged = mergeAs(
    'core.v1.Container',
    { name: 'a', image: 'x', env: named('A') },
    { image: undefined, env: named('B') },
  );
  expect(merged).toStrictEqual({ name: 'a', image: 'x', env: named('B', 'A') });
});
