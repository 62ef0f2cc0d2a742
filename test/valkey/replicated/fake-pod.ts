import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { podScripts } from '../../../lib/valkey/replicated/scripts';
import { temporaryFolder } from '../../support/temporary';

const suffix = 'shop.svc.cluster.local';
const hostOf = (member: number) => `queue-${member}.${suffix}`;

export interface FakeServer {
  standing: 'cold' | 'warm' | 'serving';
  /** @default - whether it is serving */
  isPrimary?: boolean;
  term?: number;
  /** Whether its files are the log of that term's primary. */
  led?: boolean;
  offset?: number;
  /** The member whose keys it copies, over a link that is up. */
  follows?: number;
  leaving?: boolean;
}

export interface Scene {
  /** By their numbers. One that is `silent` has a name and no answer. */
  members: (FakeServer | 'silent' | 'absent')[];
  self: number;
  /** The size in the manifests, if it is less than the members show. Those beyond it have lost their Services. */
  replicas?: number;
  /** What all Sentinels say. They are silent without it. */
  sentinels?: { name: number; down?: boolean; epoch?: number };
  /** For how long things have been so. */
  seconds?: number;
  /** Files in /data. */
  data?: Record<string, string>;
  hasClaim?: boolean;
}

const wordOf = ({ standing, term = 0, led = false, leaving }: FakeServer) =>
  `${standing}-${term}-${Number(led)}-0-${leaving ? 'leaving' : 'staying'}`;

function serverReply(member: number, members: Scene['members']) {
  const server = members[member] ?? 'absent';
  if (server === 'silent') return 'Could not connect: Connection refused\n';
  if (server === 'absent') return 'Could not connect: Name or service not known\n';
  const { standing, isPrimary = standing === 'serving', offset = 0, follows } = server;
  const followers = [...members.keys()].filter((each) => (members[each] as FakeServer).follows === member);
  const info = isPrimary
    ? ['role:master', ...followers.map((each) => `slave0:ip=${hostOf(each)},port=6379,state=online,offset=1,lag=0`)]
    : [
        'role:slave',
        `master_host:${follows === undefined ? '127.0.0.1' : hostOf(follows)}`,
        `master_link_status:${follows === undefined ? 'down' : 'up'}`,
        `slave_repl_offset:${offset}`,
      ];
  const lines = ['loading:0', ...info, `master_repl_offset:${offset}`];
  return `${lines.join('\r\n')}\r\ncluster-announce-human-nodename\n${wordOf(server)}\n`;
}

/** Runs the scripts, as they are shipped, among servers and Sentinels that only answer. */
export function runInPod(code: string, scene: Scene) {
  const { members, self, replicas = members.length - 1, sentinels, seconds = 0, data = {}, hasClaim = true } = scene;
  const files = {
    'config/replicas': `${replicas}`,
    'config/valkey.conf': 'appendonly yes\n',
    'etc/hosts': `10.0.0.1\tqueue-${self}.queue-headless.${suffix}\tqueue-${self}\n`,
    'run/.keep': '',
    'data/.keep': '',
    orders: '',
  };
  for (const [name, text] of Object.entries(data)) files[`data/${name}`] = text;
  for (let member = 0; member <= members.length; member++) {
    files[`replies/queue-${member}.queue-headless.${suffix}`] = serverReply(member, members);
    files[`replies/${hostOf(member)}`] = serverReply(member, member > replicas ? [] : members);
  }
  if (sentinels) {
    const { name, down, epoch = 5 } = sentinels;
    const flags = down ? 'master,s_down' : 'master';
    files['replies/view'] = ['OK', hostOf(name), '6379', 'flags', flags, 'config-epoch', epoch, ''].join('\n');
    const heirs = [...members.keys()].filter((each) => (members[each] as FakeServer).follows === name);
    const fields = 'flags\nslave\ninfo-refresh\n200\nslave-priority\n100\n';
    files['replies/replicas'] = heirs.map((each) => `name\n${hostOf(each)}:6379\n${fields}`).join('');
  }
  const root = temporaryFolder(files);
  const { standing, term = 0, led = false } = members[self] as FakeServer;
  const program = `
    . ${root}/config/leave.sh
    call() {
      case $1/$3 in
        */*REPLICAS*) cat ${root}/replies/replicas ;;
        */*FAILOVER*) echo "$3" >>${root}/orders; echo OK ;;
        queue-sentinel-*) cat ${root}/replies/view 2>/dev/null ;;
        *) cat "${root}/replies/$1" ;;
      esac
    }
    send() {
      shift
      if [ $# = 0 ]; then commands=$(cat); else commands=$*; fi
      case $commands in INFO*) cat ${root}/replies/${hostOf(self)} ;; *) echo "$commands" >>${root}/orders; echo OK ;; esac
    }
    sleep() { :; }
    read_clock() { :; }
    standing=${standing} term=${term} led=${Number(led)} noted_offset=0 stay=staying round=1
    now=${1000 + seconds} adrift_since=1000 confirmed=1000
    look
    read_size
    ${code}`;
  for (const [name, text] of Object.entries(podScripts().files)) {
    writeFileSync(join(root, 'config', name), text.replace(/\/(run)\/valkey|\/(data|config|etc)\b/g, `${root}/$1$2`));
  }
  const env = { PATH: process.env.PATH, POD_NAME: `queue-${self}`, VALKEY_NAME: 'queue', VALKEY_LEAVE_SECONDS: '280' };
  const { status, stdout, stderr } = spawnSync('sh', ['-c', program], {
    encoding: 'utf8',
    env: { ...env, VALKEY_CLAIM: String(hasClaim) },
  });
  if (stderr) throw new Error(stderr);
  return {
    passed: status === 0,
    stdout,
    orders: readFileSync(join(root, 'orders'), 'utf8').replaceAll(`.${suffix}`, ''),
  };
}
