import { spawnSync } from 'node:child_process';
import { podScripts } from '../../../lib/valkey/cluster/scripts';
import { temporaryFolder } from '../../support/temporary';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const domain = 'cache-headless.shop.svc.cluster.local';

export interface FakeNode {
  /** One letter, which stands for its id and its address. */
  id: string;
  /** Such as `0-1`: shard and member. */
  pod: string;
  slots?: string;
  primary?: string;
  offset?: number;
  /** Seconds without a link to its primary, or -1 for never. */
  linkDown?: number;
  leaving?: boolean;
  /** Dead nodes are still in every view. */
  dead?: boolean;
  /** One more flag that the others show for it. */
  flag?: string;
  /** The id of a live node that this one cannot reach. */
  misses?: string;
}

const idOf = (letter: string) => letter.repeat(40);
const addressOf = (letter: string) => `fd00::${letter}`;

function nodeLine({ id, pod, slots = '', primary, dead, flag }: FakeNode, self: FakeNode) {
  const flags = [id === self.id && 'myself', primary ? 'slave' : 'master', dead && 'fail', flag].filter(Boolean);
  const link = dead ? 'disconnected' : 'connected';
  const address = `${addressOf(id)}:6379@16379,cache-${pod}.${domain}`;
  return `${idOf(id)} ${address} ${flags} ${primary ? idOf(primary) : '-'} 0 0 1 ${link} ${slots}`;
}

function replies(self: FakeNode, nodes: FakeNode[]) {
  const { primary, offset = 0, linkDown } = self;
  const ranges = nodes.flatMap(({ slots }) => slots?.split(' ') ?? []).map((range) => range.split('-').map(Number));
  const assigned = ranges.reduce((sum, [from = 0, to = from]) => sum + to - from + 1, 0);
  const isOk = assigned === 16384 && !nodes.some(({ dead, slots }) => dead && slots);
  const info = [
    'loading:0',
    'uptime_in_seconds:100',
    `role:${primary ? 'slave' : 'master'}`,
    `master_link_status:${linkDown === undefined ? 'up' : 'down'}`,
    `master_link_down_since_seconds:${linkDown ?? 0}`,
    `slave_repl_offset:${offset}`,
    `master_repl_offset:${offset}`,
    ...nodes.filter((node) => node.primary === self.id && !node.dead).map(() => 'slave0:ip=x,state=online'),
    `db0:keys=${offset},expires=0`,
    `cluster_state:${isOk ? 'ok' : 'fail'}`,
    `cluster_slots_assigned:${assigned}`,
  ];
  const linked = nodes.filter(({ id, dead }) => !dead && id !== self.id && id !== self.misses);
  const links = linked.flatMap(({ id }) => ['direction', 'from', 'node', idOf(id)]);
  const name = ['cluster-announce-human-nodename', `cache-${self.pod}${self.leaving ? '-leaving' : ''}`];
  return [...info.map((line) => `${line}\r`), ...name, ...links, ...nodes.map((node) => nodeLine(node, self)), ''].join(
    '\n',
  );
}

export interface Scene {
  /** The first is the pod itself. */
  nodes: FakeNode[];
  shards?: number;
  replicas?: number;
  /** Files in /data. */
  data?: Record<string, string>;
  /** Files in /run/valkey. */
  run?: Record<string, string>;
  /** What valkey-cli says on a PING to these pods, such as `0-1`. */
  answers?: Record<string, string>;
  env?: Record<string, string>;
}

export const nodesConf = (nodes: FakeNode[]) =>
  nodes.map((node) => `${nodeLine(node, nodes[0] as FakeNode)}\n`).join('');

/** Runs the scripts, as they are shipped, among nodes that only answer. Returns the orders that they gave. */
export function runInPod(shell: string, code: string, scene: Scene) {
  const { nodes, shards = 2, replicas = 1, data = {}, run = {}, answers = {}, env } = scene;
  const self = nodes[0] as FakeNode;
  const files = { 'config/shards': `${shards}`, 'config/replicas': `${replicas}`, 'run/.keep': '' };
  files['etc/hosts'] = `${addressOf(self.id)}\tcache-${self.pod}.${domain}\tcache-${self.pod}\n`;
  files['config/valkey.conf'] = 'appendonly no\n';
  for (const [name, text] of Object.entries(data)) files[`data/${name}`] = text;
  for (const [name, text] of Object.entries(run)) files[`run/${name}`] = `${text}\n`;
  for (const [pod, text] of Object.entries(answers)) files[`answers/cache-${pod}.${domain}.`] = text;
  for (const node of nodes.filter(({ dead }) => !dead)) {
    const hosts = [addressOf(node.id), `cache-${node.pod}.${domain}.`, ...(node === self ? ['self'] : [])];
    for (const host of hosts) files[`hosts/${host}`] = replies(node, nodes);
  }
  const root = temporaryFolder(files);
  const fakes = `
    send() {
      if [ -e "${root}/answers/$1" ]; then cat "${root}/answers/$1"; return 1; fi
      [ -e "${root}/hosts/$1" ] || return
      case $* in
        "$1") cat "${root}/hosts/$1" ;;
        *DUMP) echo "the libraries of $1" ;;
        *) echo "$*" >&3; echo OK ;;
      esac
    }
    sleep() { :; }
  `;
  for (const [name, text] of Object.entries(podScripts().files)) {
    const moved = text.replace(/\/(run)\/valkey|\/(data|config|etc)\b/g, `${root}/$1$2`);
    writeFileSync(join(root, 'config', name), name === 'server.sh' ? moved + fakes : moved);
  }
  const sources = ['recover', 'membership', 'slots', 'leave'].map((name) => `. ${root}/config/${name}.sh; `);
  const [program = '', ...args] = shell.split(' ');
  const { status, stdout, stderr, output } = spawnSync(program, [...args, '-c', sources.join('') + code], {
    cwd: root,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    env: { PATH: process.env.PATH, POD_NAME: `cache-${self.pod}`, POD_IP: addressOf(self.id), ...env },
  });
  if (stderr) throw new Error(stderr);
  const orders = (output[3] ?? '')
    .replace(/(\w)\1{39}/g, '$1')
    .replaceAll('fd00::', '')
    .split('\n');
  return { passed: status === 0, stdout, sent: orders, orders: orders.filter((order) => order.includes(' CLUSTER ')) };
}
