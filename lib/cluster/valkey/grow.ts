import { valueAt } from '../../kubernetes/field-path';
import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import { parseQuantity } from '../../kubernetes/quantity';
import type { PersistentVolumeClaim } from '../../kubernetes/types';
import { trueCondition, wordsOf } from '../../plan/health-result';
import type { Api } from '../api/api';
import { ApiError, hasCode } from '../api/api-error';
import { claimsOf } from '../plans/delete';
import { type Delay, StepFailure, type Waiter, waitFor } from '../plans/step-context';

const isBelow = (quantity: unknown, size: unknown): boolean =>
  (parseQuantity(quantity) ?? 0n) < (parseQuantity(size) ?? 0n);

const asksForLess = (claim: KubernetesObject, size: unknown): boolean =>
  isBelow(valueAt(claim, ['spec', 'resources', 'requests', 'storage']), size);

function request(api: Api, claim: KubernetesObject, size: unknown, dryRun: boolean): Promise<unknown> {
  return api.jsonPatch(claim, [{ op: 'replace', path: '/spec/resources/requests/storage', value: size }], { dryRun });
}

function explain(claim: KubernetesObject, error: ApiError): string {
  const { spec, status } = claim as PersistentVolumeClaim;
  if (status?.phase !== 'Bound') return 'it has no volume yet; wait until it is bound, or delete it';
  if (!hasCode(error, 403) || !error.message.includes('must support resize')) return error.message;
  const cause = spec?.storageClassName
    ? `its StorageClass ${spec.storageClassName} does not set allowVolumeExpansion`
    : 'it has no StorageClass';
  return `${cause}; keep persistence.size, or move the data to a new store`;
}

/** Asks the server about each claim of a StatefulSet, and changes nothing. */
export async function whyNotGrown(api: Api, set: KubernetesObject, size: unknown): Promise<string[]> {
  const small = (await claimsOf(api, set)).filter((claim) => asksForLess(claim, size));
  const refusals = small.map((claim) =>
    request(api, claim, size, true).then(
      () => [],
      (error: unknown) => {
        if (!(error instanceof ApiError) || error.isPassing) throw error;
        return [`the claim ${claim.metadata?.name} cannot grow to ${String(size)}: ${explain(claim, error)}`];
      },
    ),
  );
  return (await Promise.all(refusals)).flat();
}

/** The volume has grown, and the kubelet does the rest: soon for most drivers, and for some at the pod's next start. */
const awaitsNode = (claim: PersistentVolumeClaim, size: unknown): boolean =>
  Boolean(trueCondition(claim, 'FileSystemResizePending')) &&
  !isBelow(claim.status?.allocatedResources?.storage ?? size, size);

/** Undefined once the claim has grown. Throws if its driver has given up. */
export function delayOfGrowth(claim: PersistentVolumeClaim, size: unknown): Delay | undefined {
  const { capacity, allocatedResources, allocatedResourceStatuses } = claim.status ?? {};
  if (!isBelow(capacity?.storage, size)) return undefined;
  const trouble = wordsOf(trueCondition(claim, 'ControllerResizeError') ?? trueCondition(claim, 'NodeResizeError'));
  const said = trouble && `: ${trouble}`;
  const isThisAttempt = !isBelow(allocatedResources?.storage, size) && !isBelow(size, allocatedResources?.storage);
  if (isThisAttempt && /Infeasible|Failed/.test(allocatedResourceStatuses?.storage ?? ''))
    throw new StepFailure(`${describeObject(claim as KubernetesObject)} cannot grow to ${String(size)}${said}`);
  return awaitsNode(claim, size) ? undefined : { reason: `it has ${capacity?.storage} of ${String(size)}${said}` };
}

/** Gives a sentence on the outcome. Claims that have the size already are left as they are. */
export async function growClaims(waiter: Waiter, set: KubernetesObject, size: unknown): Promise<string> {
  const { api } = waiter;
  const unfinished: unknown[] = [];
  const grow = async (claim: KubernetesObject): Promise<void> => {
    if (asksForLess(claim, size)) await request(api, claim, size, false);
    await waitFor(waiter, claim, async () => {
      const live = await api.get<PersistentVolumeClaim>(claim);
      if (live?.status?.phase !== 'Bound') return undefined;
      const delay = delayOfGrowth(live, size);
      if (!delay && isBelow(live.status.capacity?.storage, size)) unfinished.push(live.metadata?.name);
      return delay;
    });
  };
  await Promise.all((await claimsOf(api, set)).map(grow));
  const rest = `; the file system of ${unfinished.sort().join(', ')} follows shortly, or at its pod's next start`;
  return `its claims have ${String(size)}${unfinished.length > 0 ? rest : ''}`;
}
