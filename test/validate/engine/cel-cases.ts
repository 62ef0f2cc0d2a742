import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixtures, thing, thingCrd } from './support';

const [integer, text] = [{ type: 'integer' }, { type: 'string', maxLength: 20 }];
const listOf = (items: object) => ({ type: 'array', maxItems: 10, items });

const properties = {
  n: integer,
  x: { type: 'number' },
  s: text,
  on: { type: 'boolean' },
  absent: text,
  nothing: { ...text, nullable: true },
  'a-b': integer,
  'a.b': integer,
  namespace: text,
  either: { 'x-kubernetes-int-or-string': true },
  ints: listOf(integer),
  set: { ...listOf(text), 'x-kubernetes-list-type': 'set' },
  items: listOf({ type: 'object', properties: { name: text, weight: integer } }),
  map: { type: 'object', maxProperties: 10, additionalProperties: integer },
  inner: { type: 'object', properties: { deep: integer } },
  wait: { type: 'string', format: 'duration' },
  when: { type: 'string', format: 'date-time' },
  blob: { ...text, format: 'byte' },
  free: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  untyped: { 'x-kubernetes-preserve-unknown-fields': true },
  unbounded: { type: 'array', items: { type: 'string' } },
};

export const subject = thing({
  n: 3,
  x: 2,
  s: 'abc',
  on: true,
  nothing: null,
  'a-b': 1,
  'a.b': 2,
  namespace: 'n',
  either: '50%',
  ints: [1, 2, 3],
  set: ['x', 'y'],
  items: [{ name: 'a', weight: 1 }, { name: 'b' }],
  map: { a: 1, b: 2 },
  wait: '1h',
  when: '2024-01-31T12:00:00Z',
  blob: 'YQ==',
  unbounded: ['a'],
});

/** Rule number `n` has the message `#n#`. */
export function crdWithRules(rules: string[]) {
  const validations = rules.map((rule, index) => ({ rule, message: `#${index}#` }));
  return thingCrd({ type: 'object', properties, 'x-kubernetes-validations': validations });
}

export const celCases = readFileSync(join(fixtures, 'custom/rules.txt'), 'utf8')
  .split('\n')
  .filter((line) => /^\w/.test(line))
  .map((line) => ({ verdict: line.slice(0, line.indexOf(' ')), rule: line.slice(line.indexOf(' ') + 1) }));
