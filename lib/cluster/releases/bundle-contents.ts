import { identityOf } from '../../kubernetes/object';
import type { Phase, ResolvedTask } from '../../plan/model';
import type { StoredBundle } from '../../plan/plan-file';
import { appId, isWithin } from '../../plan/program';
import type { Contents } from './contents';

// A revision always holds the whole app, also after a deploy with `--bundle`.

function keysOf({ deployed = [], onDemand = {} }: StoredBundle): string[] {
  return [...deployed, ...Object.keys(onDemand)];
}

/** The bundle without the mentions of objects that no bundle has. */
function confined(bundle: StoredBundle, keys: ReadonlySet<string>): StoredBundle {
  const confine = (task: ResolvedTask): ResolvedTask => {
    if (task.kind === 'pipe' && !keys.has(task.pod)) return { kind: 'dummy', outcome: 'succeed' };
    return 'resources' in task ? { ...task, resources: task.resources.filter((key) => keys.has(key)) } : task;
  };
  const tasks = Object.entries(bundle.tasks ?? {}).map(([name, task]) => [name, confine(task)] as const);
  return { ...bundle, tasks: Object.fromEntries(tasks) };
}

/** The app's plan with a last phase that does one more task. */
function withLastTask(app: StoredBundle, task: ResolvedTask): StoredBundle {
  const { phases = [], ...deploy } = app.plans.deploy ?? {};
  const name = `added-${phases.length}`;
  const phase: Phase = { name, steps: [{ name, tasks: [name] }] };
  return {
    ...app,
    tasks: { ...app.tasks, [name]: task },
    plans: { ...app.plans, deploy: { ...deploy, phases: [...phases, phase] } },
  };
}

/** What the cluster holds once only the bundle `id` of `next` has been deployed over `base`. */
export function withBundle(base: Contents | undefined, next: Contents, id: string): Contents {
  if (id === appId) return next;
  const all = next.planFile.bundles;
  const { name = '', namespace = '' } = all[0] ?? {};
  const earlier = base?.planFile.bundles ?? [{ id: appId, name, namespace, plans: { deploy: { phases: [] } } }];
  // A plan may run that of a bundle outside its own, which is then deployed too.
  const scopes = new Set([id]);
  const isDeployed = (bundle: StoredBundle): boolean => [...scopes].some((scope) => isWithin(bundle.id, scope));
  for (const scope of scopes) {
    for (const { tasks = {} } of all.filter((bundle) => isWithin(bundle.id, scope)))
      for (const task of Object.values(tasks)) if (task.kind === 'plan') scopes.add(task.bundle);
  }
  const fresh = all.filter(isDeployed);
  const freshKeys = new Set(fresh.flatMap(keysOf));
  const others = earlier
    .filter((bundle) => !fresh.some((each) => each.id === bundle.id))
    .map((bundle): StoredBundle => {
      const stays = (key: string): boolean => !freshKeys.has(key) && !isDeployed(bundle);
      const onDemand = Object.fromEntries(Object.entries(bundle.onDemand ?? {}).filter(([key]) => stays(key)));
      return { ...bundle, deployed: bundle.deployed?.filter(stays), onDemand };
    });
  const keys = new Set([...others, ...fresh].flatMap(keysOf));
  const bundles = [...others, ...fresh].map((bundle) => confined(bundle, keys));

  const wasDeployed = new Set(earlier.flatMap(({ deployed = [] }) => deployed));
  const resources = fresh.flatMap(({ deployed = [] }) => deployed).filter((key) => !wasDeployed.has(key));
  const isNew = !earlier.some((bundle) => bundle.id === id);
  if (bundles[0] && (isNew || resources.length > 0))
    bundles[0] = withLastTask(bundles[0], isNew ? { kind: 'plan', bundle: id } : { kind: 'apply', resources });

  const deployed = new Set(bundles.flatMap((bundle) => bundle.deployed ?? []));
  const objects = [...(base?.objects ?? []), ...next.objects.filter((object) => freshKeys.has(identityOf(object)))];
  const latest = new Map(objects.map((object) => [identityOf(object), object]));
  return {
    planFile: { ...next.planFile, bundles },
    objects: [...latest].flatMap(([identity, object]) => (deployed.has(identity) ? [object] : [])),
  };
}
