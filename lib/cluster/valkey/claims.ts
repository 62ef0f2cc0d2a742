import { claimSizeOf, isValkeySet, tryClaimChange } from '../../diff/valkey';
import type { KubernetesObject } from '../../kubernetes/object';
import type { StatefulSet } from '../../kubernetes/types';
import type { Api } from '../api/api';
import { hasCode } from '../api/api-error';
import type { StepContext } from '../plans/step-context';
import { growClaims, whyNotGrown } from './grow';
import { removeStuckOnClaims, whyNotMoved } from './onto-claims';
import { remake, whyNotRemade } from './remake';

// How the runner deploys a change of `persistence`.

/** Other sizes leave the pod template to the apply that follows, so that it rolls out as any other. */
function changesOf(live: KubernetesObject, wanted: KubernetesObject): object {
  const { volumeClaimTemplates, template } = (wanted as StatefulSet).spec ?? {};
  const isResized = [live, wanted].every((set) => claimSizeOf(set) !== undefined);
  return { volumeClaimTemplates, ...(!isResized && { template }) };
}

/** What would stop the change. It changes nothing. */
export async function whyClaimsStay(api: Api, live: KubernetesObject, wanted: KubernetesObject): Promise<string[]> {
  const change = tryClaimChange(live, wanted);
  try {
    return [
      ...(change === 'grow' ? await whyNotGrown(api, live, claimSizeOf(wanted)) : []),
      ...(change === 'add' || change === 'drop' ? await whyNotMoved(api, live, change) : []),
      (await whyNotRemade(api, live, changesOf(live, wanted))) ?? [],
    ].flat();
  } catch (error) {
    if (!hasCode(error, 403)) throw error;
    return [`persistence cannot change: ${error.message}`];
  }
}

async function tryLiveWithOtherClaims(api: Api, wanted: KubernetesObject): Promise<KubernetesObject | undefined> {
  const live = isValkeySet(wanted) ? await api.get(wanted) : undefined;
  return live && tryClaimChange(live, wanted) ? live : undefined;
}

export async function changesClaims(api: Api, wanted: KubernetesObject): Promise<boolean> {
  return (await tryLiveWithOtherClaims(api, wanted)) !== undefined;
}

/** Gives the live StatefulSet the wanted claim templates, so that it can be applied. False if there is nothing to do. */
export async function changeClaims(context: StepContext, wanted: KubernetesObject): Promise<boolean> {
  const { api } = context;
  const before = await tryLiveWithOtherClaims(api, wanted);
  if (!before) return false;
  const change = tryClaimChange(before, wanted);
  // The claims go first. If they fail to grow, the StatefulSet is as it was, and a revert has nothing to undo.
  if (change === 'grow') context.report(wanted, { text: await growClaims(context, before, claimSizeOf(wanted)) });
  const live = await tryLiveWithOtherClaims(api, wanted);
  const meanwhile = (): Promise<void> => removeStuckOnClaims(api.with({ signal: undefined }), before);
  if (live) await remake(api, live, changesOf(live, wanted), change === 'drop' ? meanwhile : undefined);
  if (change === 'shrink' || change === 'drop') context.report(wanted, { text: 'its claims stay as they are' });
  return true;
}
