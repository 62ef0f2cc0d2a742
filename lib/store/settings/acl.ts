import { own } from '../../kubernetes/json';
import { nearest } from '../../kubernetes/suggest';
import { parseLoosely } from './numbers';
import { isOfBundledModule, judge, type Objection, type StoreServer, type Verdict, whereElse } from './server';
import { type Release, slotMapCommands } from './table';
import { wordsOf } from './words';

/** What a user, or one of its selectors, may do so far. */
interface Rights {
  allKeys: boolean;
  allChannels: boolean;
  hasPatterns: boolean;
  /** The rules about commands and categories, in order. */
  readonly commands: { readonly name: string; readonly isAllowed: boolean }[];
}

function allows({ commands }: Rights, command: string, categories: readonly string[] = []): boolean {
  const names = ['@all', command.split('|')[0], command, ...categories];
  return commands.findLast(({ name }) => names.includes(name))?.isAllowed ?? false;
}

const malformed = (fix: string): Objection => ({ reason: 'refuses this rule', fix });
const afterStar = (what: string): Objection =>
  malformed(`an earlier * allows all ${what} already, so keep that or the patterns`);

/** Reads one user's rules in order, as one release does. */
class AclReader {
  readonly objections: Objection[] = [];
  private root: Rights;
  private selectors: Rights[] = [];

  constructor(
    private readonly server: StoreServer,
    private readonly release: Release,
    private readonly startsWithAllChannels: boolean,
  ) {
    this.root = this.noRights();
  }

  get rights(): readonly Rights[] {
    return [this.root, ...this.selectors];
  }

  read(rules: readonly string[]): this {
    for (let at = 0; at < rules.length; at++) {
      const rule = String(rules[at]);
      if (!rule.startsWith('(')) {
        this.note(at, this.applyToUser(rule));
        continue;
      }
      const first = at;
      while (at < rules.length && !rules[at]?.endsWith(')')) at++;
      if (at === rules.length) this.note(first, malformed("close the selector with ')'"));
      else this.readSelector(rules.slice(first, at + 1), first);
    }
    return this;
  }

  private noRights(): Rights {
    const allChannels = this.startsWithAllChannels;
    return { allKeys: false, allChannels, hasPatterns: false, commands: [] };
  }

  private note(at: number, objection: Objection | undefined): void {
    if (objection) this.objections.push({ ...objection, at });
  }

  private readSelector(parts: readonly string[], first: number): void {
    const rights = this.noRights();
    this.selectors.push(rights);
    const inside = parts.join(' ').slice(1, -1);
    // The server splits the inside again, minding quotes. Where that moves the words, the first stands for all.
    const isQuoted = /["']/.test(inside);
    (isQuoted ? (wordsOf(inside) ?? []) : inside.split(' ')).forEach((rule, offset) => {
      if (rule !== '') this.note(isQuoted ? first : first + offset, this.apply(rights, rule));
    });
  }

  private applyToUser(rule: string): Objection | undefined {
    const word = rule.toLowerCase();
    if (word === 'reset') this.root = this.noRights();
    if (word === 'reset' || word === 'clearselectors') this.selectors = [];
    if (/^[#!]/.test(rule))
      return /^.[\da-f]{64}$/.test(rule) ? undefined : malformed('give a SHA-256 in lower-case hex');
    const isLogin = rule === '' || /^[<>]/.test(rule) || own(this.release.aclWords, word) === 'user';
    return isLogin ? undefined : this.apply(this.root, rule);
  }

  private apply(rights: Rights, given: string): Objection | undefined {
    const synonyms = { allkeys: '~*', allchannels: '&*', allcommands: '+@all', nocommands: '-@all' };
    const rule = own(synonyms, given.toLowerCase()) ?? given.toLowerCase();
    if (/^[+-]/.test(rule)) return this.applyCommand(rights, rule.startsWith('+'), rule.slice(1));
    if (/^[~%&]/.test(rule)) return applyPattern(rights, rule);
    if (rule === 'resetkeys') rights.allKeys = false;
    if (rule === 'resetchannels') rights.allChannels = false;
    const word = rule.startsWith('db=') ? 'alldbs' : rule;
    const place = own(this.release.aclWords, word);
    if (place === 'user') return malformed('move it out of the selector');
    if (!place) {
      const elsewhere = whereElse(this.server, this.release, ({ aclWords }) => Object.hasOwn(aclWords, word));
      return malformed(elsewhere ?? 'use rules such as +@read ~app:*');
    }
    const isDatabase = (id: string): boolean => id !== '' && parseLoosely(id) >= 0 && parseLoosely(id) < 2 ** 31;
    const isSound = !rule.startsWith('db=') || rule.slice(3).split(',').every(isDatabase);
    return isSound ? undefined : malformed('list the numbers of databases, as in db=0,1');
  }

  private applyCommand(rights: Rights, isAllowed: boolean, name: string): Objection | undefined {
    if (!Object.hasOwn(this.release.commands, name)) return this.objectToCommand(isAllowed, name);
    rights.commands.push({ name, isAllowed });
    return undefined;
  }

  private objectToCommand(isAllowed: boolean, name: string): Objection | undefined {
    const names = Object.keys(this.release.commands);
    const isCategory = name.startsWith('@');
    const [command = '', argument, ...rest] = name.split('|');
    const takesAnyArgument =
      !isCategory && names.includes(command) && !names.some((each) => each.startsWith(`${command}|`));
    if (takesAnyArgument) {
      // An old form, which allows a command with one first argument only.
      return isAllowed && argument && rest.length === 0
        ? undefined
        : malformed(`${command} has no subcommands, so name it alone`);
    }
    const close = nearest(
      name,
      names.filter((each) => each.startsWith('@') === isCategory),
    );
    const otherSort = isCategory ? name.slice(1) : `@${name}`;
    const meant = names.includes(otherSort) ? otherSort : close;
    const fix =
      whereElse(this.server, this.release, ({ commands }) => Object.hasOwn(commands, name)) ??
      (meant === undefined ? `${isCategory ? 'ACL CAT' : 'COMMAND LIST'} shows the names` : `did you mean '${meant}'?`);
    const isOfModule = isOfBundledModule(this.server, this.release, name);
    return { reason: `has no such ${isCategory ? 'category' : 'command'}`, fix, isAboutName: true, isOfModule };
  }
}

function applyPattern(rights: Rights, rule: string): Objection | undefined {
  const isChannel = rule.startsWith('&');
  const all = isChannel ? 'allChannels' : 'allKeys';
  rights.hasPatterns = true;
  if (rule === '~*' || rule === '&*') rights[all] = true;
  else if (rights[all]) return afterStar(isChannel ? 'channels' : 'keys');
  else if (/^%(?!(r|w|rw|wr)(~|$))/.test(rule)) return malformed('write %R~, %W~ or %RW~ before the pattern');
  return undefined;
}

/** One user's rules. A verdict's `at` is the position of its rule. */
export function judgeAcl(server: StoreServer, rules: readonly string[], startsWithAllChannels: boolean): Verdict[] {
  return judge(server, (release) => new AclReader(server, release, startsWithAllChannels).read(rules).objections);
}

/** Whether the rules are for a client of keys or channels, which then may not ask where in a cluster they are. */
export function lacksSlotMap(server: StoreServer, rules: readonly string[]): boolean {
  return server.releases.every((release) => {
    const { rights } = new AclReader(server, release, false).read(rules);
    const isClient = (each: Rights): boolean => each.hasPatterns && each.commands.some(({ isAllowed }) => isAllowed);
    const hasMap = (each: Rights): boolean =>
      slotMapCommands.some((name) => allows(each, name, release.commands[name]));
    return rights.some(isClient) && !rights.some(hasMap);
  });
}

/** Whether the rules allow the command by which two servers agree on a move of slots. */
export function maySyncSlots(server: StoreServer, rules: readonly string[]): boolean {
  return server.releases.every((release) =>
    new AclReader(server, release, false)
      .read(rules)
      .rights.some((each) => allows(each, 'cluster|syncslots', ['@admin', '@slow', '@dangerous'])),
  );
}
