import { isIPv4, isIPv6 } from 'node:net';
import { parseLoosely, parseMemory } from './numbers';

// What the tables cannot hold, because no answer of a server describes it.

interface Grammar {
  readonly takes: (words: readonly string[]) => boolean;
  readonly fix: string;
}

const oneWord = (takes: (word: string) => boolean, fix: string): Grammar => ({
  takes: ([word, ...rest]) => word !== undefined && rest.length === 0 && takes(word),
  fix,
});

const isOff = (words: readonly string[]): boolean => words.length === 1 && words[0] === '';
const isWithin = (value: number, least: number, most: number): boolean => value >= least && value <= most;

function isBufferLimit(word: string, index: number): boolean {
  if (index % 4 === 0) return /^(normal|replica|slave|pubsub)$/i.test(word);
  return index % 4 === 3 ? parseLoosely(word) >= 0 : parseMemory(word) !== undefined;
}

function isTitleTemplate(template: string): boolean {
  const variable = /\{\{|\{(title|listen-addr|server-mode|config-file|port|tls-port|unixsocket)\}/g;
  return !template.replace(variable, '').includes('{') && !/^( |\{title\})*$/.test(template);
}

const fileName = oneWord((word) => !/[/\\]/.test(word), 'use the name of a file, without a folder');
const primary: Grammar = {
  takes: ([host, port = '', ...rest]) =>
    rest.length === 0 && port !== '' && (/^no one$/i.test(`${host} ${port}`) || isWithin(parseLoosely(port), 0, 65535)),
  fix: 'give a host and a port',
};
const shutdownFlags: Grammar = {
  takes: (words) => !['save', 'nosave'].every((flag) => words.some((word) => word.toLowerCase() === flag)),
  fix: 'keep one of save and nosave',
};

/** By directive. Each applies on top of the directive's type. */
export const grammars: Readonly<Record<string, Grammar>> = {
  save: {
    takes: (words) =>
      isOff(words) || (words.length % 2 === 0 && words.every((word, index) => parseLoosely(word) >= 1 - (index % 2))),
    fix: "use pairs of seconds and changes, as in '3600 1 300 100', or nothing to turn snapshots off",
  },
  'client-output-buffer-limit': {
    takes: (words) => words.length % 4 === 0 && words.every(isBufferLimit),
    fix: "give normal, replica or pubsub, a hard limit, a soft limit and seconds, as in 'replica 256mb 64mb 60'",
  },
  'oom-score-adj-values': {
    takes: (words) => words.length === 3 && words.every((word) => isWithin(parseLoosely(word), -2000, 2000)),
    fix: "use three numbers from -2000 to 2000, as in '0 200 800'",
  },
  'latency-tracking-info-percentiles': {
    takes: (words) => isOff(words) || words.every((word) => word !== '' && isWithin(Number(word), 0, 100)),
    fix: "use numbers from 0 to 100, as in '50 99 99.9'",
  },
  'proc-title-template': oneWord(
    isTitleTemplate,
    'use one quoted text, with more than {title}, and no variable but {title}, {listen-addr}, {server-mode}, {config-file}, {port}, {tls-port} and {unixsocket}',
  ),
  'cluster-announce-client-ipv4': oneWord((word) => word === '' || isIPv4(word), 'use one IPv4 address'),
  'cluster-announce-client-ipv6': oneWord((word) => word === '' || isIPv6(word), 'use one IPv6 address'),
  'cluster-announce-hostname': oneWord((word) => /^[a-z\d.-]{0,255}$/i.test(word), 'use one host name'),
  'shutdown-on-sigint': shutdownFlags,
  'shutdown-on-sigterm': shutdownFlags,
  dbfilename: fileName,
  appendfilename: fileName,
  appenddirname: fileName,
  replicaof: primary,
  slaveof: primary,
  dir: oneWord((word) => word !== '', 'give one folder'),
  include: oneWord(() => true, 'give one file'),
  loadmodule: { takes: (words) => words.length > 0, fix: "give the module's file" },
  'rename-command': { takes: (words) => words.length === 2, fix: 'give a command and its new name' },
};
