import { groupKindOf, type KubernetesObject } from '../kubernetes/object';

/**
 * On a Job that stays at work through an approval: the path of a shell script in its first container. The first step
 * that applies the Job ends when its pod is ready. A later one runs the script until it succeeds, and shows its output.
 */
export const finishAnnotation = 'opsynth.dev/finish-script';

export function finishScriptOf(object: KubernetesObject): string | undefined {
  return groupKindOf(object) === 'batch/Job' ? object.metadata?.annotations?.[finishAnnotation] : undefined;
}

export const isLasting = (object: KubernetesObject): boolean => finishScriptOf(object) !== undefined;
