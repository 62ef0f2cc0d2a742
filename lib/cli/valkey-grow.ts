import type { Api } from '../cluster/api/api';
import type { Delay } from '../cluster/plans/step-context';
import { growClaims, whyNotGrown } from '../cluster/valkey/grow';
import { remake, whyNotRemade } from '../cluster/valkey/remake';
import { findServers, type StoreName } from '../cluster/valkey/status';
import { claimSizeOf } from '../diff/valkey';
import { describeObject, type KubernetesObject } from '../kubernetes/object';
import { parseQuantity } from '../kubernetes/quantity';
import type { StatefulSet } from '../kubernetes/types';
import { announceCluster } from './plan-cluster';
import { interruption, requireConsent } from './plan-terminal';

export interface GrowFlags {
  readonly size: string;
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly timeout: number;
}

const reportEveryMs = 10_000;

function templatesWith(set: KubernetesObject, storage: string): object {
  const [data, ...others] = (set as StatefulSet).spec?.volumeClaimTemplates ?? [];
  const resources = { ...data?.spec?.resources, requests: { storage } };
  return { volumeClaimTemplates: [{ ...data, spec: { ...data?.spec, resources } }, ...others] };
}

async function refusalsOf(api: Api, set: KubernetesObject, size: string): Promise<string[]> {
  const present = claimSizeOf(set);
  if (present === undefined) return ['it has no claims; add persistence instead'];
  if ((parseQuantity(present) ?? 0n) > (parseQuantity(size) ?? 0n))
    return [`its claims have ${String(present)}, and cannot shrink to ${size}`];
  return [
    ...(await whyNotGrown(api, set, size)),
    (await whyNotRemade(api, set, templatesWith(set, size))) ?? [],
  ].flat();
}

async function growAll(api: Api, sets: readonly KubernetesObject[], { size, timeout }: GrowFlags): Promise<void> {
  const delays = new Map<string, Delay>();
  const waiting = (): string[] => [...delays].map(([name, { reason }]) => `${name}: ${reason}`);
  const [timeUp, failure] = [AbortSignal.timeout(timeout * 1000), new AbortController()];
  const signal = AbortSignal.any([interruption(), timeUp, failure.signal]);
  const waiter = { api: api.with({ signal }), delays, load: { waiting: 0 } };
  const reporter = setInterval(() => waiting().forEach((line) => console.log(`waiting for ${line}`)), reportEveryMs);
  try {
    const outcomes = await Promise.all(sets.map((set) => growClaims(waiter, set, size)));
    for (const [index, set] of sets.entries()) {
      const live = await waiter.api.get(set);
      if (live && parseQuantity(claimSizeOf(live)) !== parseQuantity(size))
        await remake(waiter.api, live, templatesWith(live, size));
      console.log(`${describeObject(set)}: ${outcomes[index]}`);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    const why = timeUp.aborted ? `not finished in ${timeout} s` : 'interrupted';
    throw new Error([`${why}; run the command again to go on`, ...waiting()].join('\n'), { cause: error });
  } finally {
    clearInterval(reporter);
    failure.abort();
  }
}

/** What the runner does for a higher `persistence.size`, for a store that another tool deploys. */
export async function grow(api: Api, store: StoreName, flags: GrowFlags): Promise<void> {
  const { size, yes, dryRun } = flags;
  await announceCluster({ api });
  const { sets, orphans } = await findServers(api, store);
  if (orphans && sets.length === 0) throw new Error(orphans);
  const refusals = await Promise.all(
    sets.map(async (set) => (await refusalsOf(api, set, size)).map((why) => `${describeObject(set)}: ${why}`)),
  );
  if (refusals.flat().length > 0)
    throw new Error(['the volumes cannot grow, so nothing was changed', ...refusals.flat()].join('\n'));
  for (const set of sets)
    console.log(`${describeObject(set)}: from ${String(claimSizeOf(set))} to ${size}, with no restart`);
  if (dryRun) return console.log('Dry run: the server would allow it. Nothing was changed.');
  await requireConsent(yes, 'grow the volumes');
  await growAll(api, sets, flags);
  if (orphans) throw new Error(`${orphans}, with the persistence.size ${size}`);
  console.log(`Done. Deploy manifests whose persistence.size is ${size}, since the server now refuses any other.`);
}
