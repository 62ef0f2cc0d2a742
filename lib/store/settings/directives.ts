import { own } from '../../kubernetes/json';
import { nearest } from '../../kubernetes/suggest';
import { isOfBundledModule, judge, type Objection, type StoreServer, type Verdict, whereElse } from './server';
import type { Release } from './table';
import { checkValue, takesManyWords } from './values';
import { wordsOf } from './words';

function unknownDirective(server: StoreServer, release: Release, name: string): Objection {
  const close = nearest(name, Object.keys(release.directives));
  const fix =
    whereElse(server, release, ({ directives }) => Object.hasOwn(directives, name)) ??
    (close && `did you mean '${close}'?`) ??
    (name.includes('.') ? "a module's setting needs loadmodule with the module's file" : 'remove it');
  return {
    reason: 'has no such directive',
    fix,
    isAboutName: true,
    isOfModule: isOfBundledModule(server, release, name),
  };
}

const badValue = (fix: string | undefined): Objection[] => (fix ? [{ reason: 'refuses this value', fix }] : []);

/** One line of a configuration file, as its directive and the words after that. */
export function judgeLine(server: StoreServer, given: string, words: readonly string[]): Verdict[] {
  const name = given.toLowerCase();
  return judge(server, (release) => {
    const directive = own(release.directives, name);
    if (!directive) return [unknownDirective(server, release, name)];
    // The server splits a list that comes in one pair of quotes.
    const isQuotedList = words.length === 1 && words[0] && takesManyWords(directive, name);
    return badValue(
      checkValue(server.product, name, directive, isQuotedList ? (wordsOf(String(words[0])) ?? []) : words),
    );
  });
}

/** `CONFIG SET`, in which quotes are characters like any other. */
export function judgeLiveChange(server: StoreServer, given: string, value: string, whereInstead: string): Verdict[] {
  const name = given.toLowerCase();
  return judge(server, (release) => {
    const directive = own(release.directives, name);
    if (!directive) return [unknownDirective(server, release, name)];
    if (directive.fixed) return [{ reason: 'cannot change this while it runs', fix: whereInstead }];
    const check = (text: string): string | undefined =>
      checkValue(server.product, name, directive, takesManyWords(directive, name) ? text.split(' ') : [text]);
    const fix = check(value);
    const unquoted = value.replace(/^(["'])(.*)\1$/, '$2');
    return badValue(
      fix && !check(unquoted) ? `quotes would be part of the value, so write '${name} ${unquoted}'` : fix,
    );
  });
}
