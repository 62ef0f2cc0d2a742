import * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { append } from '../../kubernetes/json';
import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import { isCustom } from '../../kubernetes/scope';
import type { DeployStep } from '../../plan/deploy-steps';
import { type Resource, scopesOf } from '../../plan/program';
import { isSentLast } from '../../plan/stages';
import type { LateRun } from './late-values';
import { resourceClassOf } from './resource-class';
import { upsertProvider } from './upsert-provider';
import { isAwaited, waitAnnotations } from './waiting';
import { isWatchable, takesPatches, type Watched, watchedAnnotations, watcherOf } from './watcher';

export interface RegisterOptions {
  readonly name: string;
  readonly keepData: boolean;
  readonly resourceOptions?: (object: KubernetesObject) => pulumi.CustomResourceOptions | undefined;
  readonly dependsOn?: pulumi.ResourceOptions['dependsOn'];
}

export interface Registered {
  /** The id of the object's construct. */
  readonly id: string;
  readonly label: string;
  readonly resource: pulumi.CustomResource;
  /** The resource that is done when the object is healthy: its watcher, or else its own. */
  readonly ready: Promise<pulumi.CustomResource>;
}

/** An object of a step, and how Pulumi waits for it. */
interface Entry {
  readonly planned: Resource;
  readonly step: DeployStep;
  /** What we add for that. */
  readonly added: Readonly<Record<string, string>>;
  readonly wait: 'none' | 'itself' | 'watcher';
}

type Sent = Entry & Watched & { readonly isWatched: Promise<boolean> };
type DependsOn = pulumi.ResourceOptions['dependsOn'];

/** A part of every URN, and so a stored format. The URN's type already holds the kind. */
function resourceName(component: string, { metadata }: KubernetesObject): string {
  return [component, metadata?.namespace, metadata?.name].filter(Boolean).join('/');
}

const both = (first: DependsOn, second: DependsOn): DependsOn =>
  pulumi.mergeOptions({ dependsOn: first }, { dependsOn: second }).dependsOn;

const resourcesOf = (sent: readonly Sent[]): pulumi.Resource[] => sent.map(({ resource }) => resource);

/** Changes a field, which is an Output if it depends on an input. */
function extend<T>(field: T, change: (value: T) => unknown): unknown {
  return pulumi.Output.isInstance<T>(field) ? field.apply(change) : change(field);
}

/** Registers each object of the desired state, with its step's place in the plan as `dependsOn`. */
export function registerResources(
  parent: pulumi.ComponentResource,
  run: LateRun,
  options: RegisterOptions,
): Registered[] {
  const { name, keepData, resourceOptions } = options;
  const { steps, health, bundles } = run.synthesis;
  const ownProvider = parent.getProvider('kubernetes:core/v1:Namespace');
  const needsUpsert = !ownProvider && steps.some(({ resources }) => resources.some(({ prune }) => !prune));
  const provider = needsUpsert ? upsertProvider(`${name}-kept`, parent) : undefined;
  const start = both(
    options.dependsOn,
    run.checked.apply((): pulumi.Resource[] => []),
  );
  const stores = new Set(run.stores.values());
  const owners = new Map<string, pulumi.Output<object>>();

  /**
   * Pulumi deletes a resource that leaves the program just as it does in a destroy. An object that must outlive the
   * first but not the second is left in the cluster, and belongs there to an object that goes only with its bundle.
   */
  function ownerOf({ bundle, object }: Resource, dependsOn: DependsOn): pulumi.Output<object> {
    const metadata = { name: `${bundles.get(bundle)?.name}-pulumi-owner`, namespace: object.metadata?.namespace };
    const key = resourceName(name, { ...object, metadata });
    let reference = owners.get(key);
    if (!reference) {
      const owner = new kubernetes.core.v1.ConfigMap(key, { metadata }, { parent, dependsOn });
      reference = pulumi.output({ apiVersion: 'v1', kind: 'ConfigMap', name: metadata.name, uid: owner.metadata.uid });
      owners.set(key, reference);
    }
    return reference;
  }

  function entryOf(planned: Resource, step: DeployStep): Entry {
    const { id, object } = planned;
    const added = waitAnnotations(object, health, step.timeoutSeconds);
    if (isWatchable(object) && scopesOf(id).some((scope) => stores.has(scope)))
      return { planned, step, added, wait: 'watcher' };
    const wait = isAwaited(object, { ...added, ...object.metadata?.annotations }) ? 'itself' : 'none';
    return { planned, step, added, wait };
  }

  function send(entry: Entry, dependsOn: DependsOn): Sent {
    const { planned, wait } = entry;
    const { id, object, keep, prune } = planned;
    const { metadata, ...body } = run.data.objects[id] ?? object;
    const isOwned = !prune && !keep;
    const ours = {
      parent,
      dependsOn,
      ...(!prune && { provider }),
      ...((isOwned || (keep && keepData)) && { retainOnDelete: true }),
    };
    const merged = pulumi.mergeOptions(ours, resourceOptions?.(object));
    const isWatched = wait === 'watcher' ? takesPatches(merged.provider ?? ownProvider) : Promise.resolve(false);
    const added = {
      ...entry.added,
      ...(wait === 'watcher' && watchedAnnotations(isWatched)),
      // Under a new manager's name, an object that was left behind would conflict with its own earlier values.
      ...(!prune && { 'pulumi.com/patchFieldManager': 'pulumi-opsynth' }),
    };
    const owner = isOwned && ownerOf(planned, dependsOn);
    const finalMetadata = {
      ...metadata,
      ...(Object.keys(added).length > 0 && {
        annotations: extend(metadata?.annotations, (own) => ({ ...added, ...own })),
      }),
      ...(owner && { ownerReferences: extend(metadata?.ownerReferences, (own = []) => [...own, owner]) }),
    };
    const ResourceClass = resourceClassOf(object);
    const fullName = resourceName(name, object);
    const resource = new ResourceClass(fullName, { ...body, metadata: finalMetadata } as KubernetesObject, merged);
    const annotations = { ...entry.added, ...object.metadata?.annotations };
    return { ...entry, name: fullName, object, annotations, resource, options: merged, isWatched };
  }

  /** Of steps that start together. What waits comes after what does not, so that it keeps no turn from what it needs. */
  function registerTogether(entries: readonly Entry[], earlier: DependsOn): [DeployStep, Registered][] {
    const prompt = entries.filter(({ wait }) => wait !== 'itself').map((entry) => send(entry, earlier));
    const arrived = Promise.all(prompt.map(async (each) => each.wait === 'none' || (await each.isWatched))).then(
      (isSent) => resourcesOf(prompt.filter(({ object }, index) => isSent[index] && !isSentLast(object))),
    );
    const waiting = entries.filter(({ wait }) => wait === 'itself').map((entry) => send(entry, both(earlier, arrived)));
    // A store may need one of these, such as a Certificate.
    const custom = resourcesOf(waiting.filter(({ object }) => isCustom(object)));
    return [...prompt, ...waiting].map((sent) => {
      const { planned, step, object, resource, isWatched } = sent;
      const ready = isWatched.then(async (is) => (is ? watcherOf(sent, [...(await arrived), ...custom]) : resource));
      return [step, { id: planned.id, label: describeObject(object), resource, ready }];
    });
  }

  const byStart = new Map<DeployStep['after'], Entry[]>();
  for (const step of steps) for (const planned of step.resources) append(byStart, step.after, entryOf(planned, step));
  const byStep = new Map<DeployStep, Registered[]>();
  for (const [after, entries] of byStart) {
    const earlier = after.flatMap((step) => byStep.get(step) ?? []).map(({ ready }) => ready);
    for (const [step, registered] of registerTogether(entries, earlier.length > 0 ? Promise.all(earlier) : start))
      append(byStep, step, registered);
  }
  return [...byStep.values()].flat();
}
