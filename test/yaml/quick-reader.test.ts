import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Lexer, stringify } from 'yaml';
import { quickOffsetFinder, tryReadQuickly } from '../../lib/yaml/quick-reader';
import { splitDocuments } from '../../lib/yaml/split';
import { offsetOf, parseSyntax } from '../../lib/yaml/syntax';
import { ValueBuilder } from '../../lib/yaml/values';

const pathsIn = (value, path = []) => [
  path,
  [...path, 'absent'],
  ...(typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, Array.isArray(value) ? Number(key) : key]))
    : []),
];

/** Throws if the quick reader says anything that the full one does not. False if it gives up. */
function isReadAlike(text: string): boolean {
  const quick = tryReadQuickly(text);
  if (!quick) return false;
  const { root, text: repaired } = parseSyntax(text);
  const builder = new ValueBuilder({ values: 0, characters: 0 });
  const value = builder.build(root);
  const lineIn = (source, offset) => source.slice(0, offset).split('\n').length;
  const [paths, find] = [pathsIn(value).slice(0, 300), quickOffsetFinder(text)];
  expect(builder.duplicates).toEqual([]);
  // As text, since the order of keys counts.
  expect(JSON.stringify(quick.value)).toBe(JSON.stringify(value));
  if (value === null) return true;
  expect(paths.map((path) => lineIn(text, find(path)))).toEqual(
    paths.map((path) => lineIn(repaired, offsetOf(root, path))),
  );
  expect(quick.tokens).toBe([...new Lexer().lex(text)].length);
  return true;
}

const marks = [
  ...[
    ' ',
    ' ',
    '  ',
    '\n',
    '\n',
    '\n ',
    '\n  ',
    '\n    ',
    '\n\n',
    ': ',
    ':',
    ':\n',
    '- ',
    '-',
    '-\n',
    '? ',
    ' #',
    '#',
    '\n#\n',
  ],
  ...[
    '"',
    "'",
    "''",
    '\\',
    '\\n',
    '\\x41',
    '[',
    ']',
    '{',
    '}',
    ',',
    ', ',
    '|',
    '|\n',
    '|-\n',
    '|+\n',
    '>\n',
    '&a ',
    '*a',
  ],
  ...['!', '%', '@', '`', '...', '<<', '=', '\t', '\u00a0', '\u0085', '\u2028', '\ufeff', 'é', '😀'],
];
const words = ['a', 'b', 'c', 'name', 'two words', 'on', 'null', '~', '1', '010', '1.5', '.inf', '-x', '__proto__'];
const word = fc.constantFrom(...words);
const piece = fc.oneof(word, fc.constantFrom(...marks));
const joined = (part, maxLength) => fc.array(part, { maxLength, size: 'max' }).map((parts) => parts.join(''));
const prose = joined(fc.constantFrom('word', 'word', ' ', ' ', '\n', ': ', "'", '- '), 14);
const { collection } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(word, prose, joined(piece, 3), fc.integer(), fc.constant(null)),
    tie('collection'),
  ),
  collection: fc.oneof(
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.oneof(word, word, word, piece), tie('value'), { maxKeys: 3 }),
  ),
}));
const style = fc.record({
  indent: fc.integer({ min: 1, max: 4 }),
  indentSeq: fc.boolean(),
  lineWidth: fc.constantFrom(0, 12, 80),
  minContentWidth: fc.constant(0),
  collectionStyle: fc.constantFrom('block', 'block', 'flow'),
  defaultStringType: fc.constantFrom('PLAIN', 'PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL'),
  defaultKeyType: fc.constantFrom('PLAIN', 'PLAIN', 'QUOTE_DOUBLE'),
  blockQuote: fc.constantFrom('literal', false),
  directives: fc.boolean(),
  version: fc.constant('1.1'),
});
const edit = fc.tuple(fc.nat(), fc.nat(2), fc.oneof(piece, fc.constant('')));
const edited = fc
  .tuple(collection, style, fc.array(edit, { maxLength: 3 }))
  .map(([value, options, edits]) =>
    edits.reduce(
      (text, [at, cut, put]) => text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut) || ' ',
      stringify(value, options as object),
    ),
  );
const line = fc
  .tuple(
    fc.constantFrom('', '', ' ', '  ', '  ', '    '),
    fc.constantFrom('', '', '- ', '-', '- - ', '#'),
    fc.oneof(
      fc.constant(''),
      word.map((key) => `${key}: `),
    ),
    fc.oneof(fc.constantFrom('', '', '|', '|-'), word, joined(piece, 3)),
  )
  .map((parts) => `${parts.join('')}\n`);

test.each([
  ['written documents with a few edits', edited, 0.2],
  ['lines put together at random', joined(line, 6), 0.05],
])('the quick reader agrees with the full one, or gives up, on %s', (_, texts, leastShare) => {
  const numRuns = 1500;
  let read = 0;
  const property = fc.property(texts, (text) => {
    for (const each of splitDocuments(text)) read += Number(/\w/.test(each.text) && isReadAlike(each.text));
  });
  fc.assert(property, { seed: 20, numRuns });
  expect(read).toBeGreaterThan(leastShare * numRuns);
});

test('it reads nearly all of the samples, and reads them alike', () => {
  const folder = join(__dirname, '../validate/kinds/samples');
  const pieces = readdirSync(folder).flatMap((name) => [...splitDocuments(readFileSync(join(folder, name), 'utf8'))]);
  expect(pieces.filter(({ text }) => isReadAlike(text)).length).toBeGreaterThan(0.8 * pieces.length);
});
