import type { Problem } from '../../kubernetes/problem';
import { judgeAcl } from './acl';
import type { ServerPod } from './pod';
import type { StoreServer } from './server';
import { checkSetting } from './setting';
import { wordsOf } from './words';

// Whole files, as users write them for a server. Any word may be a password, so a remark gives its line and no value.

export type LineRemark = Pick<Problem, 'severity' | 'rule' | 'message'> & { readonly line: number };

interface Line {
  readonly line: number;
  readonly text: string;
}

function linesOf(file: string): Line[] {
  return file
    .split('\n')
    .map((text, index) => ({ line: index + 1, text: text.replace(/^[ \t\r]+|(?<![ \t\r])[ \t\r]+$/g, '') }))
    .filter(({ text }) => text !== '' && !text.startsWith('#'));
}

/** An included file may load one too. */
export function mayLoadModules(configFile: string): boolean {
  return linesOf(configFile).some(({ text }) => /^(loadmodule|include)\s/i.test(text));
}

/** `words` are those after `user`. With channels open from the start, fewer rules pass, so that is not assumed. */
function checkUser(server: StoreServer, line: number, [, ...rules]: readonly string[]): LineRemark[] {
  return judgeAcl(server, rules, false).map(({ severity, message, at = 0 }) => ({
    ...{ severity, rule: 'store-acl', line },
    message: `at word ${at + 3}, ${message}`,
  }));
}

export function checkConfigFile(server: StoreServer, file: string, pod: ServerPod): LineRemark[] {
  return linesOf(file).flatMap(({ line, text }): LineRemark[] => {
    const refuse = (message: string): LineRemark[] => [{ severity: 'error', rule: 'store-config', line, message }];
    if (text.startsWith('\uFEFF')) return refuse('the server cannot read a byte order mark; save the file without it');
    const [given, ...words] = wordsOf(text) ?? [];
    if (given === undefined) return refuse('a quote is not closed; close it');
    const name = given.toLowerCase();
    if (name === 'user') return checkUser(server, line, words);
    return checkSetting(server, { name, words, path: [] }, pod).map(({ severity, rule, message }) => ({
      ...{ severity, rule, line },
      message: /^[a-z]+([-._][a-z\d]+)*$/.test(name) ? `at ${name}, ${message}` : message,
    }));
  });
}

/** The file of `aclfile`, which knows no quotes. Some releases take comments there and some do not, so those pass. */
export function checkAclFile(server: StoreServer, file: string): LineRemark[] {
  return linesOf(file).flatMap(({ line, text }): LineRemark[] => {
    const [first, ...words] = text.split(' ');
    if (first === 'user' && words.length > 0) return checkUser(server, line, words);
    const message = "the server refuses the file; start each line with 'user' and a name";
    return [{ severity: 'error', rule: 'store-acl', line, message }];
  });
}
