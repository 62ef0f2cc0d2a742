import fc from 'fast-check';
import { parse, parseAllDocuments } from 'yaml';
import { formatYaml, formatYamlDocuments, formatYamlList } from '../../lib/yaml/write';
import { patchLocally } from '../pod/local-kubectl';
import { describeWith } from '../support/settings';

const traps = [
  ...'0o755 0755 0X1F 0x1f 0b11 1_000 1:30 190:20:30.15 1e3 e1 -e1 E+1 1. .5 +1 -0 .inf -.Inf .NaN 1E 1Ei 1m 1.5Gi'.split(
    ' ',
  ),
  ...'= << y Y n yes NO on Off true False null Null ~ 2001-12-14 2001-12-14T21:59:43Z --- ... - ? : # & * ! | > % @ `'.split(
    ' ',
  ),
  ...[
    '',
    ' ',
    '  ',
    '\t',
    '\n',
    '\n\n',
    '\r',
    '\r\n',
    '\n---\n',
    '\n...\n',
    ': ',
    ' #',
    '"',
    "'",
    '\\',
    '{',
    '[',
    ',',
    '- ',
  ],
  ...['\0', '\x1b', '\x7f', '\x85', '\xa0', '\u2028', '\u2029', '\u3000', '\ufeff', '\ufffe', '\uffff', 'é', '😀'],
  ...['word', '--flag', '/path', '$(X)', '__proto__', 'constructor', 'k'.repeat(1100), '語'.repeat(240)],
];
const text = fc.oneof(
  fc.array(fc.constantFrom(...traps), { maxLength: 4 }).map((parts) => parts.join('')),
  fc.array(fc.constantFrom('\n', '\n', ' ', '\t', 'a', 'b', '#', '---', '\xa0')).map((parts) => parts.join('')),
  fc.string(),
  fc.string({ unit: 'binary' }),
);
const number = fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true })).map((value) => value + 0);
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, text, text, number, fc.constantFrom(true, false, null)),
    fc.array(tie('data'), { maxLength: 3 }),
    fc.array(fc.tuple(text, tie('data')), { maxLength: 3 }).map(Object.fromEntries),
  ),
}));
const samples = [...traps.map((trap) => ({ [trap]: trap })), ...traps, ...fc.sample(data, { seed: 1, numRuns: 1500 })];

test.each(['1.1', '1.2'])('a reader of YAML %s gets every value back', (version) => {
  for (const value of samples) {
    expect(JSON.stringify(parse(formatYaml(value), { version }))).toBe(JSON.stringify(value));
  }
});

describeWith(['OPSYNTH_TEST_KUBECTL'], 'kubectl', () => {
  test('gets every value back', () => {
    const object = { apiVersion: 'example.com/v1', kind: 'Sample', metadata: { name: 's' }, samples };
    const { result, stderr } = patchLocally(formatYaml(object), 'merge', {});
    expect(stderr).toBe('');
    samples.forEach((value, index) => expect(result.samples[index]).toEqual(value));
  });
});

test('writes readable block style in the order given, with no anchors or folding', () => {
  const shared = { memory: '1Gi' };
  const long = 'word '.repeat(30).trim();
  const value = {
    z: [{ args: ['--port=80', '80'], script: 'set -e\n\n  run\n' }, ['one\ntwo', []]],
    a: { requests: shared, limits: shared, none: undefined, empty: {} },
    long,
  };
  expect(formatYaml(value)).toBe(`z:
  - args:
      - --port=80
      - "80"
    script: |
      set -e

        run
  - - |-
      one
      two
    - []
a:
  requests:
    memory: 1Gi
  limits:
    memory: 1Gi
  empty: {}
long: ${long}
`);
});

test('keeps documents apart, whatever their text holds', () => {
  const values = [{ a: 'x\n---\ny\n' }, {}, { b: 1 }];
  expect(parseAllDocuments(formatYamlDocuments(values)).map((document) => document.toJS())).toEqual(values);
});

const cycle = {};
cycle.self = cycle;

test.each([
  [NaN, 'spec.items[0] is NaN'],
  [-Infinity, 'spec.items[0] is -Infinity'],
  [undefined, 'spec.items[0] is undefined'],
  [() => 1, 'is a function'],
  [new Date(0), 'is an instance of Date'],
  ['\ud800', 'surrogate'],
  ['a\n\ud800', 'surrogate'],
  [cycle, 'does it contain itself?'],
])('refuses %p', (value, message) => {
  expect(() => formatYaml({ spec: { items: [value] } })).toThrow(message);
});

test.each([[[]], [[{ a: 'x\ny\n', b: [1] }, 'c', []]]])('the list %j is the same in pieces as whole', (items) => {
  expect([...formatYamlList('items', items)].join('')).toBe(formatYaml({ items }));
});
