import ts from 'typescript';
import { blocks, code } from './markdown';

/** A doc comment as Markdown. */
export interface Comment {
  readonly text: string;
  /** A sentence, or empty. */
  readonly defaultText: string;
}

const textOf = (parts?: ts.SymbolDisplayPart[]): string => ts.displayPartsToString(parts).trim();
const sentence = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);

function formatDefault(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line === '' ? '' : `Default: ${sentence(line.startsWith('- ') ? line.slice(2) : code(line))}`;
}

function formatTag({ name, text: parts }: ts.JSDocTagInfo): string {
  const text = textOf(parts);
  if (name === 'example') return blocks('Example:', text.includes('```') ? text : `\`\`\`ts\n${text}\n\`\`\``);
  if (name === 'param') return text.replace(/^(\S+)\s*(- )?/, '`$1`: ');
  return `**${name.replace(/^./, (first) => first.toUpperCase())}:** ${text}`.trim();
}

export function commentOf(checker: ts.TypeChecker, symbol: ts.Symbol): Comment {
  const tags = symbol.getJsDocTags(checker);
  const others = tags.filter(({ name }) => name !== 'default').map(formatTag);
  return {
    text: blocks(textOf(symbol.getDocumentationComment(checker)), ...others),
    defaultText: formatDefault(textOf(tags.find(({ name }) => name === 'default')?.text)),
  };
}

/** For a place where TypeScript attaches no comment, such as before a member of a union. */
export function commentIn(source: string): string {
  const [, text = ''] = /\/\*\*(.*?)\*\//s.exec(source) ?? [];
  return text.replace(/^[ \t]*\* ?/gm, '').trim();
}
