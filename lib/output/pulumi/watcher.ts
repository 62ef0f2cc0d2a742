import { createHash } from 'node:crypto';
import * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { isRecord } from '../../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { skipAwait, timeLimit, waitFor } from './waiting';

// Pulumi runs few operations at once, and one that waits keeps its turn. Workloads that are ready only together would
// wait for those that have no turn yet. So each is sent without a wait, and once all are, its watcher waits: a patch
// that only sets an annotation, for which the provider waits as it would for the workload.

type Workload = kubernetes.apps.v1.StatefulSet | kubernetes.apps.v1.Deployment;

const watchedKinds = new Set(['apps/StatefulSet', 'apps/Deployment']);

/** For the workload itself. Only the values come late, so that a transformation can still add to them. */
export function watchedAnnotations(isWatched: Promise<boolean>): Record<string, Promise<string | undefined>> {
  const ifWatched = (value: string): Promise<string | undefined> => isWatched.then((is) => (is ? value : undefined));
  // The provider then does not wait for a deletion either, so the name must be free at once for a successor.
  return { [skipAwait]: ifWatched('true'), 'pulumi.com/deletionPropagationPolicy': ifWatched('background') };
}

/** A custom resource has no watcher, since its operator may copy the annotation to pods, and so restart them. */
export function isWatchable(object: KubernetesObject): boolean {
  const own = object.metadata?.annotations ?? {};
  return watchedKinds.has(groupKindOf(object)) && own[skipAwait] === undefined && own[waitFor] === undefined;
}

/** Undefined for a setting that the provider lacks, which a preview calls unknown. */
async function settingOf(provider: pulumi.ProviderResource | undefined, name: string): Promise<unknown> {
  if (!provider) return new pulumi.Config('kubernetes').get(name);
  let setting: unknown;
  const output = pulumi.output((provider as unknown as Record<string, pulumi.Output<string> | undefined>)[name]);
  // Unlike `apply`, this also ends for an unknown value.
  await pulumi.isSecret(output.apply((value) => (setting = value)));
  return setting;
}

/** Without server-side apply a provider refuses a patch, and one that renders files writes it over the object's. */
export async function takesPatches(provider: pulumi.ProviderResource | undefined): Promise<boolean> {
  const applies = await settingOf(provider, 'enableServerSideApply');
  if (String(applies ?? process.env.PULUMI_K8S_ENABLE_SERVER_SIDE_APPLY) === 'false') return false;
  return !(await settingOf(provider, 'renderYamlToDirectory'));
}

function digestOf(value: unknown): string {
  const inOrder = (_: string, each: unknown): unknown =>
    isRecord(each) ? Object.entries(each).sort(([left], [right]) => (left < right ? -1 : 1)) : each;
  return createHash('sha256').update(JSON.stringify(value, inOrder)).digest('hex').slice(0, 16);
}

export interface Watched {
  /** Of the workload's resource. */
  readonly name: string;
  readonly object: KubernetesObject;
  readonly annotations: Readonly<Record<string, string>>;
  readonly resource: pulumi.CustomResource;
  readonly options: pulumi.CustomResourceOptions;
}

/** A resource that is done when the workload is ready, and that changes whenever the workload does. */
export function watcherOf(
  { name, object, annotations, resource, options: { parent, provider, customTimeouts } }: Watched,
  dependsOn: pulumi.Resource[],
): pulumi.CustomResource {
  const PatchClass = kubernetes.apps.v1[object.kind === 'Deployment' ? 'DeploymentPatch' : 'StatefulSetPatch'];
  const workload = resource as Workload;
  const metadata = {
    name: object.metadata?.name,
    namespace: object.metadata?.namespace,
    annotations: {
      'opsynth.dev/awaited': pulumi.output([workload.metadata.uid, workload.spec]).apply(digestOf),
      // An earlier watcher may have left its value. A fixed name for their manager would clash with the workload's.
      'pulumi.com/patchForce': 'true',
    },
  };
  const limit = annotations[timeLimit] && `${annotations[timeLimit]}s`;
  return new PatchClass(
    name,
    { metadata },
    {
      ...{ parent, provider, dependsOn },
      customTimeouts: { create: limit, update: limit, ...customTimeouts },
      // A patch's outputs hold the whole workload, without the marks on its secret fields.
      additionalSecretOutputs: ['metadata', 'spec'],
      // The provider undoes a patch with another, which fails if the workload is gone.
      retainOnDelete: true,
    },
  );
}
