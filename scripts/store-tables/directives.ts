import { readFileSync } from 'node:fs';
import type Client from 'iovalkey';
import type { Directive } from '../../lib/store/settings/table';
import { complaintAbout, errorOf, startsWith } from './server';

const junk = 'no-such-value';
const extremes = ['-9223372036854775808', '9223372036854775807', '18446744073709551615', '0', '7777777'];

const typesByComplaint: readonly (readonly [RegExp, Directive['type']])[] = [
  [/must be 'yes' or 'no'/, 'flag'],
  [/must be a memory/, 'memory'],
  [/parsed as an octal/, 'octal'],
  [/parsed into an integer/, 'integer'],
  [/Invalid event class/, 'letters'],
];

function describeDirective(program: string, name: string): Directive {
  const complaint = (value: string): string | undefined => complaintAbout(program, `${name} ${value}`);
  const first = complaint(junk);
  if (first === undefined) return { type: complaint(`${junk} ${junk}`) === undefined ? 'other' : 'text' };
  const of = /one of the following: (.*)/.exec(first)?.[1]?.split(', ');
  if (of) return { type: complaint(`${of[0]} ${of[0]}`) === undefined ? 'choices' : 'choice', of };
  const type = typesByComplaint.find(([pattern]) => pattern.test(first))?.[1] ?? 'other';
  if (type === 'flag' || type === 'other') return { type };
  if (type === 'letters') {
    const printable = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));
    return { type, of: printable.filter((letter) => complaint(letter) === undefined) };
  }
  let bounds: RegExpExecArray | null = null;
  for (const value of extremes) bounds ??= /between (\S+) and (\S+)/.exec(complaint(value) ?? '');
  const isNegative = type === 'memory' && complaint('-1') === undefined;
  const also = first.includes('percent') ? 'percent' : isNegative ? 'negative' : undefined;
  return { type, ...(bounds && { range: [String(bounds[1]), String(bounds[2])] }), ...(also && { also }) };
}

/** `CONFIG GET *` leaves out hidden and ignored directives, but their names are somewhere in the program. */
function possibleNamesIn(program: string): string[] {
  return [...new Set(readFileSync(program, 'latin1').match(/(?<=\0)[a-z][a-z\d]*(-[a-z\d]+)+(?=\0)/g))];
}

export async function askForDirectives(program: string, client: Client): Promise<Record<string, Directive>> {
  const possible = possibleNamesIn(program);
  // A linker stores a text that ends another only once.
  const endings = possible.flatMap((name) => name.split('-').map((_, start, parts) => parts.slice(start).join('-')));
  const pairs = (await client.call('CONFIG', 'GET', '*', ...new Set(endings))) as string[];
  const directives: Record<string, Directive> = {};
  for (let index = 0; index < pairs.length; index += 2) {
    const [name = '', value = ''] = pairs.slice(index, index + 2);
    const isFixed = /immutable|protected/.test((await errorOf(client, 'CONFIG', 'SET', name, value)) ?? '');
    directives[name] = { ...describeDirective(program, name), ...(isFixed && { fixed: true }) };
  }
  for (const name of possible) {
    if (name in directives || complaintAbout(program, `${name} ${junk}`) !== undefined) continue;
    // Redis 8 keeps any unknown line for a module, and gives up only once the modules are loaded.
    if (await startsWith(program, [`--${name}`, junk])) directives[name] = { type: 'ignored', fixed: true };
  }
  // No command shows these.
  for (const name of ['include', 'loadmodule', 'rename-command', 'user'])
    directives[name] = { type: 'other', fixed: true };
  return directives;
}
