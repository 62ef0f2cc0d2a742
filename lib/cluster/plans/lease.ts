import { randomUUID } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import type { KubernetesObject } from '../../kubernetes/object';
import type { Lease } from '../../kubernetes/types';
import { type Api, reference } from '../api/api';
import { hasCode, ignoring } from '../api/api-error';
import { pause } from '../api/pause';
import { shortHash, stateLabel, stateName, type StateStore } from './state';

const leaseSeconds = 15;
const renewEveryMs = 2000;
// Writes stop this long before others may take the Lease over.
const marginMs = 5000;
const notes = { plan: 'opsynth.dev/plan', touches: 'opsynth.dev/touches', machine: 'opsynth.dev/machine' };

/** What a run needs to itself. */
export interface Claim {
  readonly subject: string;
  readonly plan: string;
  readonly touches: readonly string[];
}

type LiveLease = Lease & KubernetesObject;

function leaseReference(namespace: string, name?: string): KubernetesObject {
  return reference('coordination.k8s.io/v1', 'Lease', namespace, name);
}

/**
 * Equal for two processes if they mean the same by a process id; undefined where that cannot be known. A host name
 * would not do, since the machines of a CI service often share one.
 */
export function machineId(): string | undefined {
  try {
    return shortHash(readFileSync('/proc/sys/kernel/random/boot_id', 'utf8') + readlinkSync('/proc/self/ns/pid'));
  } catch {
    return undefined;
  }
}

function holderHasExited({ metadata, spec }: Lease): boolean {
  const pid = Number(/ pid (\d+) /.exec(spec?.holderIdentity ?? '')?.[1]);
  const machine = machineId();
  if (!pid || !machine || metadata?.annotations?.[notes.machine] !== machine) return false;
  try {
    // Signal 0 only asks whether the process exists.
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Whether nobody is renewing a Lease, as far as one look can tell. */
export function isAbandoned(api: Api, lease: Lease): boolean {
  const { renewTime, leaseDurationSeconds = leaseSeconds } = lease.spec ?? {};
  return (
    holderHasExited(lease) || !(Date.parse(renewTime ?? '') + leaseDurationSeconds * 1000 > api.transport.serverNow())
  );
}

function listLeases(store: StateStore): Promise<LiveLease[]> {
  return store.explained(store.api.list<LiveLease>(leaseReference(store.namespace), { labelSelector: stateLabel }));
}

/** Those of the runners that are at work. */
export async function liveLeases(store: StateStore): Promise<Lease[]> {
  return (await listLeases(store)).filter((lease) => !isAbandoned(store.api, lease));
}

export function isLeaseOf(lease: Lease, { subject, plan }: Pick<Claim, 'subject' | 'plan'>): boolean {
  return (
    lease.metadata?.name === stateName(subject) && lease.metadata.annotations?.[notes.plan] === `${plan} of ${subject}`
  );
}

class Refusal extends Error {
  constructor({ metadata, spec }: Lease) {
    const lease = `Lease ${metadata?.namespace}/${metadata?.name}`;
    super(
      `another runner is at work: ${spec?.holderIdentity} runs ${metadata?.annotations?.[notes.plan]} and holds the ${lease}; try again when it has ended`,
    );
  }
}

async function rivalsOf(store: StateStore, { subject, touches }: Claim): Promise<LiveLease[]> {
  const mine = new Set(touches);
  return (await listLeases(store)).filter(
    ({ metadata }) =>
      metadata?.name === stateName(subject) ||
      metadata?.annotations?.[notes.touches]?.split(' ').some((each) => mine.has(each)),
  );
}

/** Throws if a live runner is in the way. A Lease that is not being renewed is waited out. It changes nothing. */
export async function awaitVacancy(store: StateStore, claim: Claim, onWait: (message: string) => void): Promise<void> {
  const { api } = store;
  for (const lease of await rivalsOf(store, claim)) {
    const deadline = Date.now() + (lease.spec?.leaseDurationSeconds ?? leaseSeconds) * 1000;
    for (let looks = 1; !isAbandoned(api, lease); looks++) {
      // Its time is ahead of the server's clock, so it cannot be waited out.
      if (Date.now() > deadline + 2000) throw new Refusal(lease);
      if (looks === 12)
        onWait(`the Lease of ${lease.spec?.holderIdentity} is not being renewed; waiting for it to expire`);
      await pause(250, api.manner.signal);
      const now = await store.explained(api.get<Lease>(lease));
      // Its holder has ended meanwhile.
      if (!now) break;
      if (now.spec?.renewTime !== lease.spec?.renewTime) throw new Refusal(lease);
    }
  }
}

/**
 * One Lease for each bundle or app whose plan runs. It lists the bundles that the run touches, and each runner looks
 * at the others' after making its own, so of two that overlap at least one sees the other.
 */
export class HeldLease {
  readonly #holder = `${hostname()} pid ${process.pid} (${randomUUID().slice(0, 8)})`;
  readonly #renewals = new AbortController();
  #lease?: LiveLease;
  #renewedAt = 0;

  constructor(
    private readonly store: StateStore,
    private readonly claim: Claim,
    private readonly onLost: (error: Error) => void,
  ) {}

  async acquire(): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      const rival = await this.#tryAcquire();
      if (!rival) return void this.#keepRenewing(this.#lease as LiveLease);
      // Two that overlap may both have stepped back.
      if (attempt === 3 || rival.metadata?.name === stateName(this.claim.subject)) throw new Refusal(rival);
      await pause(Math.random() * 300);
    }
  }

  /** Resolves while the Lease is certainly ours. After an outage, writes wait here for the next renewal. */
  async held(signal: AbortSignal): Promise<void> {
    while (Date.now() - this.#renewedAt > leaseSeconds * 1000 - marginMs) await pause(100, signal);
  }

  async release(): Promise<void> {
    this.#renewals.abort();
    await this.#remove().catch(() => {
      // It expires by itself.
    });
  }

  async #remove(): Promise<void> {
    const api = this.store.api.with({ signal: undefined, urgent: true, retrySeconds: 2 });
    if (this.#lease) await api.delete(this.#lease, { preconditions: { uid: this.#lease.metadata?.uid } });
    this.#lease = undefined;
  }

  /** Gives the Lease that is in the way, if there is one. */
  async #tryAcquire(): Promise<Lease | undefined> {
    const { store, claim } = this;
    const { api } = store;
    const findLiveRival = async (): Promise<Lease | undefined> => {
      for (const lease of await rivalsOf(store, claim)) {
        if (lease.spec?.holderIdentity === this.#holder) this.#lease = lease;
        else if (!isAbandoned(api, lease)) return lease;
        else {
          // Its holder may only be cut off, and learns from the deletion that it must stop.
          const preconditions = { resourceVersion: lease.metadata?.resourceVersion };
          const deletion = store.explained(api.delete(lease, { preconditions }));
          if (!(await deletion.then(() => true, ignoring(409)))) return lease;
        }
      }
      return undefined;
    };
    let rival = await findLiveRival();
    while (!rival && !this.#lease) {
      this.#renewedAt = Date.now();
      this.#lease = await store.explained(api.create<LiveLease>(this.#newLease()).catch(ignoring(409)));
      rival = await findLiveRival();
    }
    if (rival) await this.#remove();
    return rival;
  }

  #now(): string {
    return new Date(this.store.api.transport.serverNow()).toISOString().replace('Z', '000Z');
  }

  #newLease(): KubernetesObject {
    const { subject, plan, touches } = this.claim;
    const { metadata, ...type } = leaseReference(this.store.namespace, stateName(subject));
    const annotations = {
      [notes.plan]: `${plan} of ${subject}`,
      [notes.touches]: touches.join(' '),
      [notes.machine]: machineId() ?? '',
    };
    const now = this.#now();
    return {
      ...type,
      metadata: { ...metadata, labels: { [stateLabel]: 'lease' }, annotations },
      spec: { holderIdentity: this.#holder, leaseDurationSeconds: leaseSeconds, acquireTime: now, renewTime: now },
    };
  }

  async #keepRenewing(lease: LiveLease): Promise<void> {
    const { signal } = this.#renewals;
    const api = this.store.api.with({ signal, urgent: true, retrySeconds: 0 });
    for (let delay = renewEveryMs; !signal.aborted;) {
      try {
        await pause(delay, signal);
        const startedAt = Date.now();
        // A Lease is never handed over, only deleted and made anew, so the UID says whether it is still ours.
        await api.mergePatch(lease, { metadata: { uid: lease.metadata?.uid }, spec: { renewTime: this.#now() } });
        [this.#renewedAt, delay] = [startedAt, renewEveryMs];
      } catch (error) {
        if (hasCode(error, 404, 409, 422))
          return this.onLost(new Error('this runner has lost its Lease, and another may have taken over'));
        if (hasCode(error, 401, 403)) return this.onLost(new Error(`cannot renew the Lease: ${error.message}`));
        delay = 500;
      }
    }
  }
}
