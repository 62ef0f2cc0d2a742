import { describeObject, groupKindOf, type KubernetesObject } from '../kubernetes/object';
import type { Step } from './model';
import type { Bundle, OwnedProblem, Resource } from './program';
import type { Visit } from './walk';

/** A part of the deploy plan that a set of manifests cannot express. */
export interface Gap {
  /** The id of the bundle whose plan has it. */
  readonly bundle: string;
  /** `transient` is an object that the plan applies and later deletes or replaces; `wait` is a dummy task that never succeeds. */
  readonly kind: 'approval' | 'delete' | 'transient' | 'pipe' | 'wait';
  /** Such as `step migrate applies Job shop/migrate, which step tidy deletes`. */
  readonly description: string;
}

export interface DesiredState {
  /** What is in the cluster when the deploy plan has ended, each with the step that put it there. */
  readonly appliedAt: ReadonlyMap<Resource, { readonly bundle: Bundle; readonly step: Step }>;
  readonly gaps: readonly Gap[];
  readonly problems: readonly OwnedProblem[];
}

/** An object with no namespace most likely lands in `default`. */
function slotOf(object: KubernetesObject): string {
  return `${groupKindOf(object)}/${object.metadata?.namespace ?? 'default'}/${object.metadata?.name}`;
}

/** Plays the steps of the deploy plan, to learn what is left at its end. */
export function desiredStateOf(
  visits: readonly Visit[],
  resources: ReadonlyMap<string, Resource>,
  isWritten: (visit: Visit) => boolean,
): DesiredState {
  const slots = new Map<string, { resource: Resource; visit: Visit }>();
  const gaps: Gap[] = [];
  const problems: OwnedProblem[] = [];
  const addGap = ({ bundle }: Visit, kind: Gap['kind'], description: string): void =>
    void gaps.push({ bundle: bundle.id, kind, description });

  function apply(resource: Resource, visit: Visit): void {
    const slot = resource.object.metadata?.name === undefined ? resource.id : slotOf(resource.object);
    const earlier = slots.get(slot);
    if (earlier?.resource === resource) return;
    if (earlier) {
      const name = describeObject(resource.object);
      // Only a plan written by hand can mean to apply one object in two forms.
      if (earlier.visit.bundle !== visit.bundle || earlier.visit.step === visit.step || !isWritten(visit)) {
        const fix =
          resource.object.kind === 'CustomResourceDefinition'
            ? "a cluster has one copy, so give the other operators install: 'without-crds'"
            : 'rename one of them, or move it to another namespace';
        problems.push({
          owner: resource.id,
          path: [],
          message: `${name} is also defined by ${earlier.resource.id}; ${fix}`,
        });
        return;
      }
      addGap(
        visit,
        'transient',
        `step ${earlier.visit.step.name} applies a form of ${name} that step ${visit.step.name} replaces`,
      );
    }
    slots.set(slot, { resource, visit });
  }

  function remove({ object }: Resource, visit: Visit, isToggle: boolean): void {
    const earlier = slots.get(slotOf(object));
    slots.delete(slotOf(object));
    const [name, step] = [describeObject(object), visit.step.name];
    if (earlier)
      addGap(visit, 'transient', `step ${earlier.visit.step.name} applies ${name}, which step ${step} deletes`);
    // Leaving an object out says all that a toggle which is off has to say.
    else if (!isToggle) addGap(visit, 'delete', `step ${step} deletes ${name}`);
  }

  for (const visit of visits) {
    for (const task of visit.tasks) {
      const step = `step ${visit.step.name}`;
      if (task.kind === 'pipe')
        addGap(
          visit,
          'pipe',
          `${step} makes ${task.files.map(({ kind, name }) => `${kind} ${name}`).join(', ')} from a pod's files`,
        );
      else if (task.kind === 'dummy') {
        if (task.outcome !== 'succeed') addGap(visit, 'wait', `${step} stops the plan`);
      } else {
        const isToggle = task.kind === 'delete' && !Object.values(visit.bundle.tasks).includes(task);
        for (const resource of task.resources.flatMap((id) => resources.get(id) ?? [])) {
          if (task.kind === 'apply') apply(resource, visit);
          else remove(resource, visit, isToggle);
        }
      }
    }
  }
  return { appliedAt: new Map([...slots.values()].map(({ resource, visit }) => [resource, visit])), gaps, problems };
}
