import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';

// These change the network of the local cluster's node, in which the tests run, and only for the test's own pods.

const run = promisify(execFile);

/** Drops all packets between two sets of addresses. Gives a function that ends it. */
export async function partition(side: string[], otherSide: string[]) {
  const rules = async (action: string) => {
    for (const [from, to] of [
      [side, otherSide],
      [otherSide, side],
    ]) {
      await run('iptables', ['--wait', action, 'FORWARD', '-s', String(from), '-d', String(to), '-j', 'DROP']);
    }
  };
  await rules('-I');
  return () => rules('-D');
}

function environmentOf(pid: string) {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
  } catch {
    return [];
  }
}

/** The address reaches the pod whose container has this variable, as if the network had given it to that pod. */
export async function giveAddress(variable: string, address: string) {
  const pid = readdirSync('/proc').find((entry) => /^\d+$/.test(entry) && environmentOf(entry).includes(variable));
  if (!pid) throw new Error(`no container has ${variable}`);
  await run('nsenter', ['--target', pid, '--net', 'ip', 'address', 'add', `${address}/16`, 'dev', 'eth0']);
}
