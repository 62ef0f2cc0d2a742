import { valueAt } from '../../kubernetes/field-path';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import type { Pod, PodSpec, StatefulSet } from '../../kubernetes/types';
import { trueCondition } from '../../plan/health-result';
import type { Api } from '../api/api';
import { ignoring } from '../api/api-error';
import { failWithCause } from '../plans/apply';
import { podsOf } from '../plans/explain';

const lookEveryMs = 2000;
/** Time for the kubelet's second and third attempts. */
const imagePatienceSeconds = 45;

const pullFailures = new Set(['ErrImagePull', 'ImagePullBackOff', 'ErrImageNeverPull', 'InvalidImageName']);

function containersOf(spec: PodSpec | undefined): PodSpec['containers'] {
  return [...(spec?.initContainers ?? []), ...(spec?.containers ?? [])];
}

/** Whether the pod cannot get an image that the template asks for. An earlier template's bad image is no matter. */
export function lacksImage({ spec, status }: Pod, template: PodSpec | undefined): boolean {
  const imageIn = (holder: PodSpec | undefined, container: string): string | undefined =>
    containersOf(holder).find(({ name }) => name === container)?.image;
  return [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])].some(
    ({ name, state }) =>
      pullFailures.has(state?.waiting?.reason ?? '') && imageIn(spec, name) === imageIn(template, name),
  );
}

/** Looks after the pods of workloads that are not healthy yet, in a run that goes back or may have to. */
export class RolloutWatch {
  readonly #lastLooks = new Map<string | undefined, number>();
  readonly #lackingSince = new Map<string | undefined, number>();

  async failOnMissingImage(api: Api, live: KubernetesObject): Promise<void> {
    const template = valueAt(live, ['spec', 'template', 'spec']) as PodSpec | undefined;
    for (const pod of await this.#podsIfDue(api, live)) {
      if (!lacksImage(pod, template)) continue;
      const since = this.#lackingSince.get(pod.metadata?.uid) ?? Date.now();
      this.#lackingSince.set(pod.metadata?.uid, since);
      if (Date.now() - since > imagePatienceSeconds * 1000)
        await failWithCause(api, live, `it could not get an image in ${imagePatienceSeconds} s`);
    }
  }

  /** An ordered StatefulSet waits for a broken pod to be ready before it replaces it, so going back would never end. */
  async replaceStuckPods(api: Api, live: KubernetesObject): Promise<void> {
    const { metadata, spec, status } = live as StatefulSet;
    if (groupKindOf(live) !== 'apps/StatefulSet' || status?.observedGeneration !== metadata?.generation) return;
    const { type, rollingUpdate } = spec?.updateStrategy ?? {};
    if (spec?.podManagementPolicy === 'Parallel' || type === 'OnDelete' || rollingUpdate?.partition) return;
    const isStuck = (pod: Pod): boolean =>
      pod.metadata?.ownerReferences?.some(({ uid }) => uid === metadata?.uid) === true &&
      pod.metadata.labels?.['controller-revision-hash'] !== status?.updateRevision &&
      !pod.metadata.deletionTimestamp &&
      !trueCondition(pod, 'Ready');
    for (const pod of (await this.#podsIfDue(api, live)).filter(isStuck))
      await api
        .delete(pod as KubernetesObject, { preconditions: { uid: pod.metadata?.uid } })
        .catch(ignoring(403, 409));
  }

  async #podsIfDue(api: Api, live: KubernetesObject): Promise<Pod[]> {
    if (Date.now() - (this.#lastLooks.get(live.metadata?.uid) ?? 0) < lookEveryMs) return [];
    this.#lastLooks.set(live.metadata?.uid, Date.now());
    return (await podsOf(api, live).catch(ignoring(403))) ?? [];
  }
}
