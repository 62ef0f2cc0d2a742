import { ApiObject, Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import type { CustomResourceDefinition } from '../kubernetes/crd';
import { keepAnnotation } from '../kubernetes/data-names';
import { equalJson } from '../kubernetes/json';
import { groupKindOf, isKubernetesObject, type KubernetesObject } from '../kubernetes/object';
import { namespacedTest } from '../kubernetes/scope';
import type { HealthCheck } from '../plan/health-check';
import { appId, type Bundle, type OwnedProblem, type Program, type Resource, scopesOf } from '../plan/program';
import { declarationsOf } from './declarations';

/** A construct tree as plain data. */
export interface Tree extends Program {
  /** Every construct by id, outer ones first. */
  readonly constructs: ReadonlyMap<string, Construct>;
  /** The CRDs that constructs know of, whether or not the app installs them. */
  readonly knownCrds: readonly CustomResourceDefinition[];
  /** One for each kind. A bundle's own check comes before the one that a resource brings along, and that before a guess. */
  readonly health: readonly HealthCheck[];
  /** Objects that could not be turned into data. */
  readonly problems: readonly OwnedProblem[];
}

type Place = Pick<Resource, 'id' | 'chart' | 'bundle'>;

const alwaysKept = new Set([
  '/Namespace',
  '/PersistentVolume',
  '/PersistentVolumeClaim',
  'apiextensions.k8s.io/CustomResourceDefinition',
]);

export function hasOwnPlans({ tasks, plans, parameters }: Bundle): boolean {
  return [tasks, plans, parameters].some((each) => Object.keys(each).length > 0);
}

/** After its first line, a failed JSON patch lists the whole object, which may be a Secret. */
export function firstLineOf(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error).replace(/\n.*/s, '');
}

/** The object with its id. A List, as `Include` and `Helm` pass it on, stands for its items. */
function flattenList(id: string, object: KubernetesObject): [id: string, object: KubernetesObject][] {
  if (!isKubernetesObject(object)) throw new Error('use a Kubernetes object with apiVersion and kind');
  const items: unknown = object.items ?? (object.kind === 'List' ? [] : undefined);
  if (!object.kind.endsWith('List') || !Array.isArray(items)) return [[id, object]];
  // cdk8s gave the List the chart's namespace and labels.
  const { namespace, labels } = object.metadata ?? {};
  const type = object.kind !== 'List' && { apiVersion: object.apiVersion, kind: object.kind.replace(/List$/, '') };
  return items.flatMap((item: Partial<KubernetesObject> | null, index) => {
    const own = item?.metadata;
    const metadata = {
      ...own,
      ...(namespace !== undefined && { namespace: own?.namespace ?? namespace }),
      ...(labels && { labels: { ...labels, ...own?.labels } }),
    };
    return flattenList(`${id}/${index}`, { ...type, ...item, metadata } as KubernetesObject);
  });
}

/** cdk8s stamps the chart's namespace on every object. */
function dropClusterNamespaces(
  resources: readonly Resource[],
  knownCrds: Iterable<CustomResourceDefinition>,
): Resource[] {
  const isNamespaced = namespacedTest([...knownCrds, ...resources.map(({ object }) => object)]);
  return resources.map((resource) => {
    const { object } = resource;
    if (object.metadata?.namespace === undefined || isNamespaced(object)) return resource;
    const { namespace, ...metadata } = object.metadata;
    return { ...resource, object: { ...object, metadata } };
  });
}

/** The construct with this id, or for the item of a List, the List's. */
export function constructOf({ constructs }: Tree, id: string): Construct | undefined {
  return constructs.get(scopesOf(id).find((scope) => constructs.has(scope)) ?? id);
}

/** Reads the objects, bundles and dependencies of an app. Unless `readsAll`, others' objects are read only for plans. */
export function readTree(root: Construct, appName: string | undefined, readsAll: boolean): Tree {
  const constructs = new Map<string, Construct>();
  const resources: Resource[] = [];
  const bundles: Bundle[] = [];
  const dependencies = new Map<string, string[]>();
  const knownCrds = new Set<CustomResourceDefinition>();
  const inferredHealth = new Map<string, HealthCheck>();
  const unawaited = new Set<string>();
  const broughtHealth = new Map<string, HealthCheck>();
  const declaredHealth = new Map<string, HealthCheck>();
  const problems: OwnedProblem[] = [];
  const holders: [ApiObject, Place][] = [];
  let firstChart: Chart | undefined;

  function readObjects(construct: ApiObject, place: Place): void {
    const options = declarationsOf(construct).object;
    try {
      const { crd, health, keep = false, prune = true, isReference = false, read } = options ?? {};
      const inferred = options?.inferredHealth;
      if (crd) knownCrds.add(crd());
      for (const [id, object] of flattenList(place.id, read?.() ?? (construct.toJson() as KubernetesObject))) {
        const kind = groupKindOf(object);
        const type = { apiVersion: object.apiVersion, kind: object.kind };
        if (health) broughtHealth.set(kind, { ...type, ...health });
        if (inferred) {
          // One check serves all versions of a kind, and another version's status may never pass it.
          const earlier = inferredHealth.get(kind);
          if (earlier && !equalJson({ ...earlier, ...type }, { ...type, ...inferred })) unawaited.add(kind);
          inferredHealth.set(kind, { ...type, ...inferred });
        } else if (inferred === false) unawaited.add(kind);
        const isKept = keep || alwaysKept.has(kind) || object.metadata?.annotations?.[keepAnnotation] === 'true';
        resources.push({ ...place, id, object, keep: isKept, prune: prune && !isKept, isReference });
      }
    } catch (error) {
      if (options || readsAll) problems.push({ owner: place.id, path: [], message: firstLineOf(error) });
    }
  }

  function visit(construct: Construct, id: string, outerChart: string, outerBundle: string): void {
    const { node } = construct;
    const { bundle: declaration, object } = declarationsOf(construct);
    const chart = Chart.isChart(construct) ? id : outerChart;
    const bundle = declaration ? id : outerBundle;
    constructs.set(id, construct);
    if (Chart.isChart(construct)) firstChart ??= construct;
    if (declaration) {
      const { crds, health, examples, ...rest } = declaration;
      bundles.push({ id, ...rest });
      for (const crd of crds) knownCrds.add(crd);
      for (const check of health) declaredHealth.set(groupKindOf(check), check);
    }
    if (object || ApiObject.isApiObject(construct)) holders.push([construct as ApiObject, { id, chart, bundle }]);
    const targets = node.dependencies.map((target) => target.node.path);
    if (targets.length > 0) dependencies.set(id, targets);
    for (const child of node.children)
      visit(child, id === appId ? child.node.id : `${id}/${child.node.id}`, chart, bundle);
  }

  visit(root, appId, appId, appId);
  const needsAll = readsAll || bundles.some(hasOwnPlans);
  for (const [holder, place] of holders) if (needsAll || declarationsOf(holder).object) readObjects(holder, place);
  for (const kind of unawaited) inferredHealth.delete(kind);
  const app: Bundle = {
    id: appId,
    name: appName ?? firstChart?.node.id ?? 'app',
    namespace: firstChart?.namespace ?? 'default',
    metadata: {},
    runsOperator: false,
    parameters: {},
    tasks: {},
    plans: {},
  };
  return {
    constructs,
    resources: dropClusterNamespaces(resources, knownCrds),
    bundles: [app, ...bundles],
    dependencies,
    knownCrds: [...knownCrds],
    health: [...new Map([...inferredHealth, ...broughtHealth, ...declaredHealth]).values()],
    problems,
  };
}
