import { append, copyJson, setOwn } from '../kubernetes/json';
import { identityOf, type KubernetesObject } from '../kubernetes/object';
import type { CompiledPlans } from './compile';
import type { HealthCheck } from './health-check';
import type { ResolvedTask } from './model';
import type { Bundle, BundleMetadata, Resource } from './program';

export const planFileFormat = 'opsynth-plans 1';

/** A bundle as the plan file holds it. Empty parts are left out, and tasks name objects by key. */
export interface StoredBundle extends Pick<Bundle, 'id' | 'name' | 'namespace'> {
  readonly metadata?: BundleMetadata;
  readonly parameters?: Bundle['parameters'];
  readonly plans: Bundle['plans'];
  readonly tasks?: Bundle['tasks'];
  /** Its own objects that are in the folder's YAML files. */
  readonly deployed?: readonly string[];
  /** Its own objects that only the plan runner applies. */
  readonly onDemand?: Readonly<Record<string, KubernetesObject>>;
  /** Those of both sorts that a cleanup leaves. */
  readonly keep?: readonly string[];
  /** Those that stay when they leave the app, besides the kept ones. */
  readonly noPrune?: readonly string[];
}

/**
 * Everything that the plan runner needs besides the YAML files. It is stored as YAML in `opsynth.plans`, a name that
 * kubectl, Argo CD and Flux do not apply. Objects are named `group/Kind/namespace/name`.
 */
export interface PlanFile {
  readonly format: typeof planFileFormat;
  readonly health?: readonly HealthCheck[];
  /** The app first. */
  readonly bundles: readonly StoredBundle[];
}

/** An object's key is its identity, so that moving code changes little. A second form of one object gets `#2`. */
function keysOf(deployed: ReadonlySet<Resource>, all: Iterable<Resource>): Map<string, string> {
  const forms = new Map<string, number>();
  const keys = new Map<string, string>();
  for (const { id, object } of new Set([...deployed, ...all])) {
    const identity = identityOf(object);
    const form = (forms.get(identity) ?? 0) + 1;
    forms.set(identity, form);
    keys.set(id, form === 1 ? identity : `${identity}#${form}`);
  }
  return keys;
}

function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** A plan file whose bundles are made one by one, so that a fleet's need not be held at once. */
export type LatePlanFile = Omit<PlanFile, 'bundles'> & { readonly bundles: Iterable<StoredBundle> };

export function toPlanFile({ resources, bundles, steps }: CompiledPlans, health: readonly HealthCheck[]): LatePlanFile {
  const deployed = new Set(steps.flatMap((step) => step.resources));
  const keys = keysOf(deployed, resources.values());
  const keyOf = (id: string): string => keys.get(id) ?? id;
  const owned = new Map<string, Resource[]>();
  for (const resource of resources.values()) append(owned, resource.bundle, resource);

  function storeTask(task: ResolvedTask): ResolvedTask {
    if (task.kind === 'pipe') return { ...task, pod: keyOf(task.pod) };
    return 'resources' in task ? { ...task, resources: task.resources.map(keyOf) } : task;
  }

  function storeBundle({ id, name, namespace, metadata, parameters, plans, tasks }: Bundle): StoredBundle {
    const objects = owned.get(id) ?? [];
    // No two bundles have the same keys, so a hash table suits it better than a hidden class.
    const onDemand = Object.create(null) as Record<string, KubernetesObject>;
    for (const each of objects) if (!deployed.has(each)) setOwn(onDemand, keyOf(each.id), each.object);
    return {
      id,
      name,
      namespace,
      metadata: unlessEmpty(copyJson(metadata)),
      parameters: unlessEmpty(parameters),
      plans,
      tasks: unlessEmpty(Object.fromEntries(Object.entries(tasks).map(([key, task]) => [key, storeTask(task)]))),
      deployed: unlessEmpty(objects.filter((each) => deployed.has(each)).map((each) => keyOf(each.id))),
      keep: unlessEmpty(objects.filter((each) => each.keep).map((each) => keyOf(each.id))),
      noPrune: unlessEmpty(objects.filter((each) => !each.keep && !each.prune).map((each) => keyOf(each.id))),
      onDemand: unlessEmpty(onDemand),
    };
  }

  function* storeBundles(): Generator<StoredBundle> {
    for (const bundle of bundles.values()) yield storeBundle(bundle);
  }

  return {
    format: planFileFormat,
    ...(health.length > 0 && { health }),
    bundles: { [Symbol.iterator]: storeBundles },
  };
}
