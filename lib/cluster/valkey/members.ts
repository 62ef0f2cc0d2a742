import { countSlots } from '../../valkey/cluster/settle';
import { linesOf } from './ask-pod';

/** What one server has said, with where it runs. */
export interface ServerAnswer {
  readonly pod: string;
  readonly node?: string;
  readonly ip?: string;
  readonly ready: boolean;
  /** The reply to INFO, or why there is none. */
  readonly info: string;
  /** The reply to CLUSTER NODES. */
  readonly nodes?: string;
}

export interface Member {
  readonly pod: string;
  readonly node?: string;
  readonly ready: boolean;
  /** Missing, as is all below, if the server does not answer. */
  readonly role?: 'primary' | 'replica';
  readonly version?: string;
  readonly usedMemoryBytes?: number;
  readonly maxMemoryBytes?: number;
  readonly keys?: number;
  /** Of a replica that is in sync: the pod that it copies, and what it has yet to acknowledge there. */
  readonly follows?: string;
  readonly lagBytes?: number;
  /** Of a cluster's primary. */
  readonly slots?: number;
  readonly slotRanges?: readonly string[];
}

function fieldOf(info: string, name: string): string | undefined {
  return new RegExp(`^${name}:(.*?)\\r?$`, 'm').exec(info)?.[1];
}

/** Both offsets come from the primary, since two servers cannot be asked at the same moment. */
function lagOf({ pod, ip }: ServerAnswer, all: readonly ServerAnswer[]): Pick<Member, 'follows' | 'lagBytes'> {
  for (const { pod: follows, info } of all) {
    for (const [, host = '', offset] of info.matchAll(/^slave\d+:ip=([^,]*),.*\bstate=online,offset=(\d+)/gm)) {
      if (host === ip || host.startsWith(`${pod}.`))
        return { follows, lagBytes: Math.max(0, Number(fieldOf(info, 'master_repl_offset')) - Number(offset)) };
    }
  }
  return {};
}

function slotsOf({ nodes = '' }: ServerAnswer): Pick<Member, 'slots' | 'slotRanges'> {
  const own = linesOf(nodes).find((line) => /^\S+ \S+ myself,/.test(line));
  const slotRanges = own
    ?.split(' ')
    .slice(8)
    .filter((range) => /^\d/.test(range));
  return slotRanges ? { slots: countSlots(slotRanges), slotRanges } : {};
}

export function memberOf(answer: ServerAnswer, all: readonly ServerAnswer[]): Member {
  const { pod, node, ready, info } = answer;
  const role = fieldOf(info, 'role');
  if (role === undefined) return { pod, node, ready };
  const counts = [...info.matchAll(/^db\d+:keys=(\d+)/gm)].map(([, count]) => Number(count));
  return {
    pod,
    node,
    ready,
    role: role === 'master' ? 'primary' : 'replica',
    version: fieldOf(info, 'valkey_version'),
    usedMemoryBytes: Number(fieldOf(info, 'used_memory')),
    maxMemoryBytes: Number(fieldOf(info, 'maxmemory')) || undefined,
    keys: counts.reduce((sum, count) => sum + count, 0),
    ...(role === 'master' && slotsOf(answer)),
    ...(fieldOf(info, 'master_link_status') === 'up' && lagOf(answer, all)),
  };
}
