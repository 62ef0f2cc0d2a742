import type { Diagnostics } from '../../compile/diagnostics';
import { type JsonRecord, recordOf, recordsIn } from '../../kubernetes/json';
import { describeObject, groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import { isCustom } from '../../kubernetes/scope';
import type { StatefulSet } from '../../kubernetes/types';
import type { DeployStep } from '../../plan/deploy-steps';
import type { Resource } from '../../plan/program';

// Argo CD waits for a claim to bind, which most storage classes put off until a pod mounts it.

export const ignoreHealthKey = 'argocd.argoproj.io/ignore-healthcheck';

/** Argo CD heeds the annotation for the Application's health, but not in a wave. Other claims fare as without this. */
export const claimHealthCheck = `local phase = (obj.status or {}).phase
if phase == "Pending" and (obj.metadata.annotations or {})["${ignoreHealthKey}"] == "true" then
  return {status = "Healthy", message = "waiting for its first pod"}
end
return {status = ({Bound = "Healthy", Pending = "Progressing", Lost = "Degraded"})[phase] or "Unknown"}
`;

export interface ClaimPlace {
  readonly wave: number;
  /** No pod of the app mounts it at once, so it may stay unbound for good. */
  readonly isIdle: boolean;
}

function firstUses(steps: readonly DeployStep[]): Map<string, number> {
  const firstUse = new Map<string, number>();
  for (const { position, resources } of steps) {
    // A CronJob's pods come at some later time.
    for (const { object } of resources.filter((each) => each.object.kind !== 'CronJob')) {
      for (const { persistentVolumeClaim } of tryFindPodTemplate(object)?.template.spec?.volumes ?? []) {
        const key = `${object.metadata?.namespace}/${persistentVolumeClaim?.claimName}`;
        if (!firstUse.has(key)) firstUse.set(key, position);
      }
    }
  }
  return firstUse;
}

/**
 * A claim joins the wave of the first pod that mounts it. An idle one joins the last wave, which a sync does not wait
 * for unless it has a hook. In that case the claim gets a wave after it.
 */
export function placeClaims(
  steps: readonly DeployStep[],
  isHook: (resource: Resource) => boolean,
): Map<Resource, ClaimPlace> {
  const firstUse = firstUses(steps);
  const last = steps.at(-1)?.position ?? 0;
  const lastWave = steps.filter(({ position }) => position === last).flatMap(({ resources }) => resources);
  const isAwaited = lastWave.some(isHook);
  // An operator's pods, or those of a claim template, may mount a claim that no template names.
  const mayMountUnseen = lastWave.some(({ object }) => isCustom(object) || claimTemplatesOf(object).length > 0);
  const places = new Map<Resource, ClaimPlace>();
  for (const { position, resources } of steps) {
    for (const claim of resources.filter(({ object }) => groupKindOf(object) === '/PersistentVolumeClaim')) {
      const { namespace, name, annotations } = claim.object.metadata ?? {};
      const used = firstUse.get(`${namespace}/${name}`);
      const goesAfter = isAwaited && (annotations?.[ignoreHealthKey] === 'true' || !mayMountUnseen);
      const wave = Math.max(position, used ?? (goesAfter ? last + 1 : last));
      places.set(claim, { wave, isIdle: used === undefined });
    }
  }
  return places;
}

export function claimTemplatesOf(object: KubernetesObject): JsonRecord[] {
  return groupKindOf(object) === 'apps/StatefulSet' ? recordsIn(recordOf(object.spec).volumeClaimTemplates) : [];
}

/** A StatefulSet gives its claims the labels of its selector, and no owner. */
export function warnOfTrackedClaims({ id, object }: Resource, application: string, diagnostics: Diagnostics): void {
  if (claimTemplatesOf(object).length === 0) return;
  if ((object as StatefulSet).spec?.selector?.matchLabels?.['app.kubernetes.io/instance'] !== application) return;
  diagnostics.warning(
    id,
    'application-prunes-claims',
    `the claims of ${describeObject(object)} have the label app.kubernetes.io/instance=${application}, so an Argo CD that tracks by that label would prune them; give the App another name`,
  );
}
