import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export type Product = 'valkey' | 'redis';

/** What one directive takes. */
export interface Directive {
  /** `text` is any one word, `ignored` is any one word that is then dropped, and `other` has a grammar of its own. */
  readonly type:
    'flag' | 'choice' | 'choices' | 'letters' | 'integer' | 'octal' | 'memory' | 'text' | 'ignored' | 'other';
  /** The words of a choice, or the letters. */
  readonly of?: readonly string[];
  /** Least and most, as text because they have 64 bits. */
  readonly range?: readonly [string, string];
  /** An amount of memory may also be a percentage, or -1. */
  readonly also?: 'percent' | 'negative';
  /** `CONFIG SET` refuses it. */
  readonly fixed?: true;
}

/** What one release of a server answered. */
export interface Answers {
  readonly directives: Readonly<Record<string, Directive>>;
  /** Commands such as `get` and `client|list`, and categories such as `@read`. Slot-map commands list their categories. */
  readonly commands: Readonly<Record<string, readonly string[]>>;
  /** The ACL rules that are a plain word, and whether each may stand in a selector. */
  readonly aclWords: Readonly<Record<string, 'user' | 'selector'>>;
}

export interface Release extends Answers {
  readonly version: string;
}

/** By version, oldest first: how each release differs from the one before it. Null is an entry that it dropped. */
export type TableFile = Record<string, { [Part in keyof Answers]: Record<string, Answers[Part][string] | null> }>;

/** By these a client learns which server has which key. */
export const slotMapCommands = ['cluster|slots', 'cluster|shards', 'cluster|nodes'];

export const tablePath = (product: Product): string => join(__dirname, 'tables', `${product}.json`);

function changed<T>(
  before: Readonly<Record<string, T>> | undefined,
  changes: Record<string, T | null>,
): Record<string, T> {
  const entries = Object.entries({ ...before, ...changes });
  return Object.fromEntries(entries.filter((entry): entry is [string, T] => entry[1] !== null));
}

const loaded = new Map<Product, Release[]>();

/** Oldest first. Read from disk on first use. */
export function releasesOf(product: Product): readonly Release[] {
  let releases = loaded.get(product);
  if (releases) return releases;
  releases = [];
  for (const [version, changes] of Object.entries(JSON.parse(readFileSync(tablePath(product), 'utf8')) as TableFile)) {
    const before = releases.at(-1);
    releases.push({
      version,
      directives: changed(before?.directives, changes.directives),
      commands: changed(before?.commands, changes.commands),
      aclWords: changed(before?.aclWords, changes.aclWords),
    });
  }
  loaded.set(product, releases);
  return releases;
}
