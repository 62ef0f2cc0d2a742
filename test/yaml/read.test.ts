import { parseManifests } from '../../lib/yaml/manifest-files';
import { readLimits } from '../../lib/yaml/read-limits';
import { parseYaml, tryParseYaml } from '../../lib/yaml/read';
import { files, refused, scalars, withValue } from './cases';

test.each(scalars)('the value %j reads as kubectl reads it', (text, expected) => {
  const read = () => parseManifests(withValue(text), 'a.yaml')[0].object.value;
  if (expected === refused) expect(read).toThrow(/^a\.yaml:[45]: /);
  else expect(read()).toEqual(expected);
});

test.each(files)('a file with %s reads as kubectl reads it', (_, content, names) => {
  const read = () => parseManifests(content, 'a.yaml').map(({ object }) => object.metadata.name);
  if (names === refused) expect(read).toThrow(/^a\.yaml:\d+: /);
  else expect(read()).toEqual(names);
});

test('a field knows its line, and an absent one that of its nearest parent', () => {
  const [, { lineOf }] = parseYaml('a: 1\r\n---\r\n# note\r\nb:\r\n  - c: 1\r\n    on: 2\r\n  - d\r\n', 'a.yaml');
  const paths = [[], ['b', 0, 'true'], ['b', 1], ['b', 0, 'absent'], ['b', 7]];
  expect(paths.map(lineOf)).toEqual([4, 6, 7, 5, 4]);
});

test('a field of JSON knows its line', () => {
  expect(parseYaml('{"a": 1}\n{\n"b": {\n"c": 1}}', 'a.json')[1].lineOf(['b', 'c'])).toBe(4);
});

test('every duplicate key and broken document is named, and the rest is read', () => {
  const { documents, problems } = tryParseYaml('a: 1\nb: 2\na: 3\n---\nc: d: e\n---\nf: 1\n', 'a.yaml');
  expect(problems.map(({ line, rule }) => `${line} ${rule}`)).toEqual(['3 duplicate-key', '5 syntax']);
  expect(problems[0].message).toBe("the key 'a' is also on line 1; keep one of them");
  expect(documents.at(-1).value).toEqual({ f: 1 });
});

test('a duplicate key in JSON is named', () => {
  expect(() => parseYaml('{"a": ":",\n"a": 2}', 'a.json')).toThrow("a.json:2: the key 'a' is also on line 1");
});

test('what kubectl would silently leave out is refused', () => {
  expect(() => parseYaml('a: 1\n...\nb: 2\n', 'a.yaml')).toThrow('a.yaml:3: kubectl ignores');
});

test.each([
  '*hunter2',
  '"hunter2\\q"',
  '@hunter2',
  'hunter2: x',
  '"hunter2',
  '!!int hunter2',
  '"a" hunter2',
  '|hunter2',
  '!a!hunter2 x',
])('the error for %s does not quote it', (text) => {
  const { problems } = tryParseYaml(`password: ${text}\n`, 'a.yaml');
  expect(problems).toHaveLength(1);
  expect(JSON.stringify(problems)).not.toContain('hunter2');
});

test('keys that JavaScript treats specially are plain keys, and aliases share no object', () => {
  const [{ value }] = parseYaml('__proto__: &a {constructor: 1}\nb: *a', 'a.yaml');
  const [first, second] = Object.values(value);
  expect(Object.keys(value)).toEqual(['__proto__', 'b']);
  expect(second).toEqual(first);
  expect(second).not.toBe(first);
});

const laughs = Array.from({ length: 12 }, (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level}, `.repeat(9)}]`);
const stacked = Array.from({ length: 300 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}]`);

test.each([
  ['brackets', () => '['.repeat(1e6), 'nesting'],
  ['dashes', () => '- '.repeat(1e6), 'nesting'],
  ['JSON', () => `${'{"a":'.repeat(1e5)}1${'}'.repeat(1e5)}`, 'nesting'],
  ['aliases inside each other', () => ['a0: &a0 x', ...stacked].join('\n'), 'nesting'],
  ['aliases that multiply', () => ['a0: &a0 x', ...laughs].join('\n'), 'aliases expand'],
  ['aliases of a long text', () => `a: &a ${'x'.repeat(1e6)}\nb: [${'*a,'.repeat(300)}]`, 'aliases expand'],
  ['tokens', () => '- a\n'.repeat(readLimits.documentTokens / 5), 'limit of 4000000 tokens'],
  ['a long document', () => `a: ${'x'.repeat(readLimits.documentCharacters)}`, 'larger than the limit of 32 MiB'],
  ['a long file', () => new Uint8Array(readLimits.fileBytes + 1), 'larger than the limit of 256 MiB'],
])('%s past the limit are refused', (_, make, message) => {
  expect(tryParseYaml(make(), 'a.yaml').problems).toMatchObject([
    { rule: 'input-limit', message: expect.stringContaining(message) },
  ]);
});

test('nesting up to the limit is read', () => {
  expect(parseYaml('['.repeat(readLimits.depth) + ']'.repeat(readLimits.depth), 'a.yaml')).toHaveLength(1);
});

test.each([
  ['```yaml\na: 1\n```', 'Markdown fence'],
  ['// note\n{"a": 1}', 'this kind of comment'],
  ['a:\u00a01\nb: 2', 'no-break space'],
])('the error for the pasted text %j names its cause', (text, cause) => {
  expect(() => parseYaml(text, 'a.yaml')).toThrow(cause);
});
