// What kubectl makes of each text. test/cluster/kubectl-reading.test.ts asks the real one.

export const refused = Symbol('refused');

/** The text after `value: `, and the value. */
// prettier-ignore
export const scalars: [string, unknown][] = [
  ['yes', true], ['No', false], ['ON', true], ['y', true], ['n', false], ['tRUE', 'tRUE'], ['"yes"', 'yes'], ['~', null], ['Null', null],
  ['0644', 420], ['0o644', 420], ['089', 89], ['0x1F', 31], ['0X1f', 31], ['-0b11', -3], ['1_000', 1000], ['+12', 12], ['0x', '0x'],
  ['1e3', 1000], ['1.10', 1.1], ['.5', 0.5], ['5.', 5], ['e1', 'e1'], ['1e', '1e'], ['.', '.'], ['1e999', '1e999'], ['._5', '._5'], ['_1', '_1'],
  ['1:30', '1:30'], ['2024-01-31', '2024-01-31'], ['2024-01-31T12:00:00Z', '2024-01-31T12:00:00Z'], ['=', '='], ['<<', '<<'], ['1.2.3', '1.2.3'],
  ['0xFFFFFFFFFFFFFFFFF', '0xFFFFFFFFFFFFFFFFF'], ['!!str 1', '1'], ['!!int "1"', 1], ['!!float 1', 1], ['!!binary YQ==', 'a'], ['!mine 1', '1'],
  ['a #b', 'a'], ['a#b', 'a#b'], ['"a"#b', 'a'], ['"\\x41\\u00e9\\t"', 'Aé\t'], ["'a''b'", "a'b"], ['\ta', 'a'], ['a\u00a0', 'a\u00a0'],
  ['|\n  a\n   b\n', 'a\n b\n'], ['>-\n  a\n  b\n\n  c\n', 'a b\nc'], ['|+\n  a\n\n', 'a\n\n'], ['|\n  a\n  ---\n', 'a\n---\n'], ['|\n  a', 'a\n'],
  ['a\n  b', 'a b'], ['"a\nb"', 'a b'], ["'a\n\nb'", 'a\nb'], ['[\n1,\n2\n]', [1, 2]], ['{\n"a": "]",\nb: [x\ny] }', { a: ']', b: ['x y'] }],
  ['[a: 1]', [{ a: 1 }]], ['{a, b: }', { a: null, b: null }], ['{a:1}', { 'a:1': null }], ['\n- a\n-\n- b', ['a', null, 'b']],
  ['{1: a, on: b, 0x10: c, 1.0e1: d, 1.50: e, 1e7: f}', { 1: 'a', true: 'b', 16: 'c', 10: 'd', 1.5: 'e', '1e+07': 'f' }],
  ['[&a {x: 1}, *a, &a 2, *a]', [{ x: 1 }, { x: 1 }, 2, 2]],
  ['[&a {x: 1, z: 1}, {<<: *a, x: 2}, {x: 2, <<: *a}]', [{ x: 1, z: 1 }, { x: 2, z: 1 }, { x: 1, z: 1 }]],
  ['{<<: [{x: 1}, {x: 2, z: 2}]}', { x: 1, z: 2 }], ['{"<<": 1}', { '<<': 1 }],
  ['.inf', refused], ['.nan', refused], ['*nowhere', refused], ['&a [*a]', refused], ['{~: 1}', refused], ['{{ name }}', refused], ['{<<: 1}', refused],
  ['!!int a', refused], ['"\\q"', refused], ['"a', refused], ['[a', refused], ['a: b', refused], ['@a', refused], ['\n\ta: 1', refused], ['a\u0001', refused],
  ['&a\n-\n#note\n  x\n- z', ['x', 'z']], ['&a\n  k:\n\n#note\n  #note\n    x\n  l: 1', { k: 'x', l: 1 }], ['&a\r\n  k:\r\n\r\n#note\r\n    x\r\n    z\r\n  l: 1', { k: 'x z', l: 1 }],
  ['a\n\t', refused], ['[a,\n\tb]', ['a', 'b']], ['\n- |\n  "x\n- [it\'s, "]", # ]\nb]\n- k: "a\\\nb"', ['"x\n', ["it's", ']', 'b'], { k: 'ab' }]],
];

const [a, b] = ['a', 'b'].map((name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`);
const json = (name: string) =>
  JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } }, undefined, '\t');
const utf16 = Buffer.from(`\ufeff${a}---\n${b}`.replaceAll('\n', '\r\n'), 'utf16le');

/** A title, a whole file, and the names of its objects. */
export const files: [string, string | Buffer, string[] | typeof refused][] = [
  ['several documents', `${a}---\n${b}`, ['a', 'b']],
  ['empty documents', `---\n---\n# only a comment\n--- # here too\n${a}---\nnull\n---\n`, ['a']],
  ['an end mark', `${a}...\n---\n${b}...\n`, ['a', 'b']],
  ['CRLF', `${a}---\n${b}`.replaceAll('\n', '\r\n'), ['a', 'b']],
  ['a byte order mark', `\ufeff${a}`, ['a']],
  ['files with byte order marks, joined', `\ufeff${a}---\n\ufeff${b}`, ['a', 'b']],
  ['UTF-16 from PowerShell', utf16, ['a', 'b']],
  ['big-endian UTF-16', Buffer.from(utf16).swap16(), ['a', 'b']],
  ['an indented document', a.replace(/^(?=.)/gm, '  '), ['a']],
  ['JSON', json('a'), ['a']],
  ['JSON after a byte order mark', `\ufeff${json('a')}`, ['a']],
  ['a stream of JSON', `${json('a')}\n${json('b')}`, ['a', 'b']],
  ['JSON between dashes', `---\n${json('a')}\n---\n${json('b')}`, ['a', 'b']],
  ['YAML in braces', '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}', ['a']],
  ['a List', `{"apiVersion": "v1", "kind": "List", "items": [${json('a')}, ${json('b')}]}`, ['a', 'b']],
  ['a list of one kind', 'apiVersion: v1\nkind: ConfigMapList\nitems: [{metadata: {name: a}}]', ['a']],
  ['a bare list', `[${json('a')}]`, refused],
  ['text after the dashes', `${a}--- b\n`, refused],
  ['an anchor from another document', `${a}data: &x {}\n---\n${b}data: *x\n`, refused],
  ['no kind', 'apiVersion: v1\nmetadata: {name: a}', refused],
];

export const withValue = (text: string) =>
  `apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\nvalue: ${text}`;
