import * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import type { DeployStep } from '../../plan/deploy-steps';
import type { Resource } from '../../plan/program';
import type { LateRun } from './late-values';
import { resourceClassOf } from './resource-class';
import { upsertProvider } from './upsert-provider';
import { waitAnnotations } from './waiting';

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
}

/** A part of every URN, and so a stored format. The URN's type already holds the kind. */
function resourceName(component: string, { metadata }: KubernetesObject): string {
  return [component, metadata?.namespace, metadata?.name].filter(Boolean).join('/');
}

/** Registers each object of the desired state, with its step's place in the plan as `dependsOn`. */
export function registerResources(
  parent: pulumi.ComponentResource,
  run: LateRun,
  options: RegisterOptions,
): Registered[] {
  const { name, keepData, resourceOptions } = options;
  const { steps, health, bundles } = run.synthesis;
  const hasOwnProvider = parent.getProvider('kubernetes:core/v1:Namespace') !== undefined;
  const needsUpsert = !hasOwnProvider && steps.some(({ resources }) => resources.some(({ prune }) => !prune));
  const provider = needsUpsert ? upsertProvider(`${name}-kept`, parent) : undefined;
  const start = pulumi.mergeOptions(
    { dependsOn: options.dependsOn },
    { dependsOn: run.checked.apply((): pulumi.Resource[] => []) },
  ).dependsOn;
  const byStep = new Map<DeployStep, Registered[]>();
  const owners = new Map<string, pulumi.Output<object>>();

  /**
   * Pulumi deletes a resource that leaves the program just as it does in a destroy. An object that must outlive the
   * first but not the second is left in the cluster, and belongs there to an object that goes only with its bundle.
   */
  function ownerOf(
    { bundle, object }: Resource,
    dependsOn: pulumi.ResourceOptions['dependsOn'],
  ): pulumi.Output<object> {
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

  function register(planned: Resource, step: DeployStep, dependsOn: pulumi.ResourceOptions['dependsOn']): Registered {
    const { id, object, keep, prune } = planned;
    const { metadata, ...body } = run.data.objects[id] ?? object;
    const added = {
      ...waitAnnotations(object, health, step.timeoutSeconds),
      // Under a new manager's name, an object that was left behind would conflict with its own earlier values.
      ...(!prune && { 'pulumi.com/patchFieldManager': 'pulumi-opsynth' }),
    };
    const merge = <T>(late: T, join: (value: T) => unknown): unknown =>
      pulumi.Output.isInstance<T>(late) ? late.apply(join) : join(late);
    const isOwned = !prune && !keep;
    const finalMetadata = {
      ...metadata,
      ...(Object.keys(added).length > 0 && {
        annotations: merge(metadata?.annotations, (own) => ({ ...added, ...own })),
      }),
      ...(isOwned && { ownerReferences: [...(object.metadata?.ownerReferences ?? []), ownerOf(planned, dependsOn)] }),
    };
    const ours = {
      parent,
      dependsOn,
      ...(!prune && { provider }),
      ...((isOwned || (keep && keepData)) && { retainOnDelete: true }),
    };
    const ResourceClass = resourceClassOf(object);
    const args = { ...body, metadata: finalMetadata } as KubernetesObject;
    const resource = new ResourceClass(
      resourceName(name, object),
      args,
      pulumi.mergeOptions(ours, resourceOptions?.(object)),
    );
    return { id, label: describeObject(object), resource };
  }

  for (const step of steps) {
    const earlier = step.after.flatMap((each) => byStep.get(each) ?? []).map(({ resource }) => resource);
    byStep.set(
      step,
      step.resources.map((planned) => register(planned, step, earlier.length > 0 ? earlier : start)),
    );
  }
  return [...byStep.values()].flat();
}
