import fc from 'fast-check';
import { releasesOf } from '../../../lib/store/settings/table';

// Settings as people write them, right and wrong. Names come from every release of both products, and values mostly
// from a pool that knows nothing of the directive.

/** What the constructs refuse on purpose, and what would reach beyond a test's own folder and ports. */
const leftOut = new RegExp(
  `^(${[
    'dir|dbfilename|append(dir|file)name|cluster-config-file|logfile|pidfile|aclfile|include|loadmodule|rename-command',
    'port|bind|bind-source-addr|unixsocket|cluster-port|rdma-(bind|port)|syslog-enabled|supervised|daemonize|protected-mode',
    'cluster-announce-(ip|hostname|human-nodename|(bus-|tls-)?port)|cluster-(enabled|allow-replica-migration|node-timeout)',
    'cluster-(replica|slave)-validity-factor|shutdown-on-sigterm|(replica|slave)of|user|requirepass|(primary|master)(user|auth)',
    'tls-(port|cluster|replication|auth-clients|(ca-cert|cert|key)-file|(client-)?key-file-pass)',
  ].join('|')})$`,
);

const releases = [...releasesOf('valkey'), ...releasesOf('redis')];
const pick = <T>(values: Iterable<T>) => fc.constantFrom(...new Set(values));
const words = (text: string) => pick(text.split(' '));
const weighted = <T>(...choices: [number, fc.Arbitrary<T>][]) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const joined = (word: fc.Arbitrary<string>, minLength: number, maxLength: number, separator = ' ') =>
  fc.array(word, { minLength, maxLength }).map((list) => list.join(separator));

/** Mostly as it is; now and then in capitals, or with a letter lost, doubled or swapped. */
function mistyped(word: fc.Arbitrary<string>) {
  return fc.tuple(word, fc.noBias(fc.nat(29)), fc.nat(40)).map(([text, how, place]) => {
    const at = 1 + (place % Math.max(1, text.length - 1));
    const [head, letter, tail] = [text.slice(0, at), text.charAt(at), text.slice(at + 1)];
    const ways = [
      text.toUpperCase(),
      head + tail,
      head + letter + letter + tail,
      head + tail.charAt(0) + letter + tail.slice(1),
    ];
    return ways[how] ?? text;
  });
}

const number = weighted(
  [6, words('0 1 2 3 5 10 16 50 60 100 101 128 300 500 1000 1024 4096 10000 65535 65536 1048576')],
  [2, words('-1 -2 -5 -100 2147483647 2147483648 4294967295 4294967296 9223372036854775807 9223372036854775808')],
  [1, words('18446744073709551615 18446744073709551616 010 0777 +5 -0 1.5 0.5 1e3 0x10 1_000 10s 5m 99.9')],
);
const memory = fc
  .tuple(words('0 1 2 16 64 100 512 0.5 -1'), words('b k kb m mb MB g gb GB Mi Gi M tb %'))
  .map((parts) => parts.join(''));
const flag = weighted([5, words('yes no')], [1, words('YES No true false on off 1')]);
const anyChoice = pick(releases.flatMap(({ directives }) => Object.values(directives).flatMap(({ of = [] }) => of)));
const anyValue = weighted(
  [3, number],
  [2, memory],
  [1, flag],
  [1, anyChoice],
  [1, pick(['', 'two words', '"two words"', '10.0.0.1', '::1', 'a.example', '{title} {port}', '"{title} {prot}"'])],
);

const shapes: Record<string, fc.Arbitrary<string>> = {
  save: joined(number, 0, 4),
  'oom-score-adj-values': joined(number, 2, 4),
  'latency-tracking-info-percentiles': joined(number, 0, 3),
  'notify-keyspace-events': joined(pick('KEAg$lshzxetmdnocX'), 0, 4, ''),
  'client-output-buffer-limit': joined(
    fc
      .tuple(mistyped(words('normal replica slave pubsub master')), memory, number, number)
      .map((parts) => parts.join(' ')),
    1,
    2,
  ),
};

function valueFor(name: string) {
  const { type, of } = releases.find(({ directives }) => name in directives)?.directives[name] ?? {};
  const choice = of && mistyped(pick(of));
  const fitting = shapes[name] ?? (choice && joined(choice, 1, type === 'choices' ? 3 : 1));
  const value = weighted([3, fitting ?? { flag, memory, integer: number }[String(type)] ?? anyValue], [1, anyValue]);
  // With billions of these, the server takes minutes to start, or all memory.
  const modest = /databases|maxclients/.test(name) ? value.filter((text) => !/\d{6}/.test(text)) : value;
  return fc.tuple(modest, fc.noBias(fc.nat(14))).map(([text, how]) => [`"${text}"`, `'${text}'`][how] ?? text);
}

/** `ownNames` are those that the server under test lists itself. */
export function configs(ownNames: string[]) {
  const names = (list: string[]) => pick(list.filter((name) => !leftOut.test(name)));
  const name = weighted(
    [8, names(ownNames)],
    [2, names(releases.flatMap(({ directives }) => Object.keys(directives)))],
    [1, pick(Object.keys(shapes))],
  );
  const entry = name.chain((each) => fc.tuple(mistyped(fc.constant(each)), valueFor(each)));
  return fc
    .uniqueArray(entry, { minLength: 1, maxLength: 2, selector: ([key]) => key.toLowerCase() })
    .filter((entries) => !entries.some(([key]) => leftOut.test(key.toLowerCase())))
    .map((entries) => ({ config: Object.fromEntries(entries) }));
}

const known = releases.flatMap(({ commands }) => Object.keys(commands));
const command = mistyped(
  weighted(
    [6, pick(known.filter((name) => !name.startsWith('@')))],
    [6, pick(known.filter((name) => name.startsWith('@')))],
    [1, words('select|0 get|key debug|sleep config|nope json.get @search @get read')],
  ),
);
const pattern = words('* app:* jobs:* cache:? {a}* a"b [xy]* **');
const rule = weighted(
  [8, fc.tuple(words('+ + -'), command).map((parts) => parts.join(''))],
  [5, fc.tuple(words('~ ~ ~ & & %R~ %W~ %RW~ %wr~ %X~ %~ %RR~'), pattern).map((parts) => parts.join(''))],
  [
    2,
    mistyped(
      words('allkeys allchannels allcommands nocommands resetkeys resetchannels clearselectors sanitize-payload'),
    ),
  ],
  [1, words('alldbs resetdbs db=0 db=0,1 DB=15 db= db=a db=1, db=-1 + +@ +get| -get|x +client|list|x %R ~ & ( ) ()')],
);
const selector = joined(rule, 0, 3).chain((inside) => pick([`(${inside})`, `( ${inside} )`]));
const list = (item: fc.Arbitrary<string>) => fc.array(item, { maxLength: 2 });
const some = <T extends object>(fields: { [Key in keyof T]: fc.Arbitrary<T[Key]> }) =>
  fc.record(fields, { requiredKeys: [] });

export const users = fc
  .tuple(
    fc.oneof(
      fc.record({ permissions: joined(weighted([7, rule], [1, selector]), 1, 4) }),
      some({
        commands: some({ allow: list(command), deny: list(command) }),
        keys: some({ readWrite: list(pattern), readOnly: list(pattern) }),
        channels: some({ patterns: list(pattern) }),
        permissions: rule,
      }),
    ),
    fc.noBias(fc.nat(7)),
  )
  .map(([rights, how]) => ({
    users: [{ name: 'app', resetpass: true, ...JSON.parse(JSON.stringify(rights)) }],
    ...(how === 0 && { config: { 'acl-pubsub-default': 'allchannels' } }),
  }));
