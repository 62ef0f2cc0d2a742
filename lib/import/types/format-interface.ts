import { compile, type JSONSchema, type Options } from 'json-schema-to-typescript';
import type { Interface, Member, ValueType } from './interfaces';

// Prettier would take ten times as long as all the rest, and its output changes between releases.
const options: Partial<Options> = { format: false, bannerComment: '', $refOptions: { resolve: { external: false } } };

/** Text that can neither end a doc comment nor pass for a tag, such as the compiler's `@internal`. */
export function commentText(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[ \t]+$/gm, '')
    .trim()
    .replaceAll('*/', '*\\/')
    .replace(/(?<![\w"'`])@/g, '\\@')
    .replaceAll('@internal', '@\\internal');
}

function commentOf({ description = '', default: given }: Member): string {
  const tag = given === undefined ? '' : `@default ${commentText(given)}`;
  return [commentText(description), tag].filter(Boolean).join('\n');
}

function schemaOf(type: ValueType, all: readonly Interface[]): JSONSchema {
  switch (type.is) {
    case 'code':
      return { tsType: type.code };
    case 'interface':
      return { tsType: all[type.index]?.name };
    case 'scalar':
      return { type: [...type.types] };
    case 'enum':
      return { enum: [...type.values] };
    case 'list':
      return { type: 'array', items: schemaOf(type.of, all) };
    case 'map':
      return { type: 'object', additionalProperties: schemaOf(type.of, all) };
    case 'nullable':
      return { anyOf: [schemaOf(type.of, all), { type: 'null' }] };
  }
}

/** A list takes a readonly one, such as a `k8s` type has. A union needs no brackets of its own. */
function tidyType(type: string): string {
  const bare = type.replace(/^\(([^]*)\)$/, '$1');
  return /\[\]( \| null)?$/.test(bare) ? `readonly ${bare}` : bare;
}

/** The generator puts a line break only around members and in comments, whose lines all start with a star or a slash. */
function layOut(source: string): string {
  let text = source.trim().replace(/^\/\*\*\n \* ([^\n]*)\n \*\/$/gm, '/** $1 */');
  for (let before = ''; before !== text;) {
    before = text;
    text = text.replace(
      /\{\n\[k: string\]: ([^\n]*)\n\}/g,
      (_, type: string) => `{ readonly [key: string]: ${tidyType(type)} }`,
    );
  }
  const [first, ...rest] = text.split('\n');
  const members = rest.slice(0, -1).map((line) => {
    const [, key, type] = /^((?:"(?:[^"\\]|\\.)*"|[\w$]+|\[k: string\])\??): ([^]*)$/.exec(line) ?? [];
    return type === undefined ? `  ${line}`.trimEnd() : `  readonly ${key}: ${tidyType(type)};`;
  });
  return [first, ...members, '}\n'].join('\n');
}

/** The declaration of one interface. The generator sees none of a CRD's own keywords, so it follows no reference. */
export async function formatInterface(
  { name, members, isOpen }: Interface,
  all: readonly Interface[],
): Promise<string> {
  const properties = members.map((member) => {
    const description = commentOf(member);
    return [member.key, { ...schemaOf(member.type, all), ...(description && { description }) }] as const;
  });
  const schema: JSONSchema = {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: members.filter(({ isRequired }) => isRequired).map(({ key }) => key),
    additionalProperties: isOpen,
  };
  return layOut(await compile(schema, name, options));
}
