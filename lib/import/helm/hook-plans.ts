import type { Construct } from 'constructs';
import { addAsItIs, type BaseBundle } from '../../bundle/base-bundle';
import { Manifest } from '../../construct/manifest';
import { identityOf, type KubernetesObject } from '../../kubernetes/object';
import { isCustom } from '../../kubernetes/scope';
import { slugOf, uniqueNames } from '../../plan/derive';
import type { Phase, Plan, Step } from '../../plan/model';
import { type Stage, stages } from '../../plan/stages';
import { goesOnSuccess, runsToEnd, sortsOf, stepsFor } from './hooks';
import type { FromHelmChartProps } from './props';

/** A chart's hooks, and what they run around. */
export interface Hooks {
  /** As an install renders them. Those that delete and test are among them. */
  readonly ofInstall: readonly KubernetesObject[];
  /** As an upgrade renders them. One that is the same in both is the same object. */
  readonly ofUpgrade: readonly KubernetesObject[];
  readonly others: readonly KubernetesObject[];
}

const stagePhase = (name: Stage): Phase => ({ name, steps: [{ name, tasks: [name] }] });

class HookPlans {
  /** The install hooks that stay in the cluster, and so are among the manifests. */
  private readonly staying = new Map<KubernetesObject, Construct>();
  private readonly taskName: (name: string) => string;

  constructor(
    private readonly bundle: BaseBundle,
    private readonly props: Omit<FromHelmChartProps, 'chart'>,
  ) {
    this.taskName = uniqueNames(Object.keys(props.tasks ?? {}));
  }

  keep(hook: KubernetesObject): void {
    this.staying.set(hook, addAsItIs(this.bundle, hook, []));
  }

  private installed(): Set<string> {
    return new Set([...this.staying.keys()].map(identityOf));
  }

  step(name: string, kind: 'apply' | 'delete', objects: readonly (KubernetesObject | Construct)[]): Step[] {
    if (objects.length === 0) return [];
    const task = this.taskName(slugOf(name).slice(0, 56));
    const resources = objects.map((each) => this.staying.get(each as KubernetesObject) ?? each);
    this.bundle.addTask(task, { kind, resources });
    return [{ name: task, tasks: [task] }];
  }

  /** `ran` has the identities of the hooks that the cluster may hold from before. A Job among them must go before it can run again. */
  phase(event: string, hooks: readonly KubernetesObject[], ran: Set<string>): Phase[] {
    const groups = stepsFor(event, hooks);
    const all = groups.flat();
    const earlier = all.filter((hook) => ran.has(identityOf(hook)) && runsToEnd(hook));
    const done = all.filter((hook) => goesOnSuccess(hook) && !this.staying.has(hook));
    for (const hook of all) if (!done.includes(hook)) ran.add(identityOf(hook));
    const steps = [
      ...this.step(`${event}-clear`, 'delete', earlier),
      ...groups.flatMap((group) => this.step(`${event}-${group[0]?.metadata?.name}`, 'apply', group)),
      ...this.step(`${event}-tidy`, 'delete', done),
    ];
    return steps.length > 0 ? [{ name: event, steps }] : [];
  }

  /** Helm installs the `crds` folder before any hook. At an upgrade, a hook may have to prepare for the new CRDs. */
  around(sort: 'install' | 'upgrade', hooks: readonly KubernetesObject[]): Plan {
    const ran = sort === 'install' ? new Set<string>() : this.installed();
    const start = stages.indexOf(sort === 'install' ? 'rbac' : 'crds');
    const phases = [
      ...stages.slice(0, start).map(stagePhase),
      ...this.phase(`pre-${sort}`, hooks, ran),
      ...stages.slice(start).map(stagePhase),
      ...this.phase(`post-${sort}`, hooks, ran),
    ];
    return { phases };
  }

  test(hooks: readonly KubernetesObject[]): Plan {
    return { resume: false, phases: this.phase('test', hooks, this.installed()) };
  }

  /** Custom resources go while their operator is there, and the Namespace only after the last hook. */
  cleanup(hooks: readonly KubernetesObject[]): Plan {
    const ran = this.installed();
    const staying = new Set(this.staying.values());
    const parts = this.bundle.node.children
      .filter((child) => child instanceof Manifest)
      .filter((part) => part.kind !== 'Namespace' && part.kind !== 'CustomResourceDefinition' && !staying.has(part));
    const removal = (name: string, targets: readonly Construct[]): Phase[] =>
      this.step(name, 'delete', targets).map((step) => ({ name, steps: [step] }));
    const phases = [
      ...this.phase('pre-delete', hooks, ran),
      ...removal('delete-resources', parts.filter(isCustom)),
      ...removal(
        'delete-release',
        parts.filter((part) => !isCustom(part)),
      ),
      ...this.phase('post-delete', hooks, ran),
      ...removal('delete-rest', [this.bundle]),
    ];
    return { phases };
  }

  /** A plan in the props takes the place of the chart's. */
  add(name: string, make: () => Plan): void {
    if (!Object.hasOwn(this.props.plans ?? {}, name)) this.bundle.addPlan(name, make());
  }
}

/** Gives a bundle that holds a chart's other objects the plans that run its hooks. */
export function addHookPlans(
  bundle: BaseBundle,
  { ofInstall, ofUpgrade, others }: Hooks,
  sorts: readonly string[],
  props: Omit<FromHelmChartProps, 'chart'>,
): void {
  const plans = new HookPlans(bundle, props);
  const pick = (sort: string, hooks = ofInstall): KubernetesObject[] =>
    hooks.filter((hook) => sorts.includes(sort) && sortsOf(hook).includes(sort));
  const [install, upgrade] = [pick('install'), pick('upgrade', ofUpgrade)];
  // Some charts make an object early as a hook, and then again as a part of the release.
  const released = new Set(others.map(identityOf));
  for (const hook of props.plans?.deploy ? [] : install) {
    const stays = props.keepInstallHooks || !goesOnSuccess(hook);
    if (stays && !released.has(identityOf(hook))) plans.keep(hook);
  }
  if (install.length > 0 || upgrade.length > 0) {
    plans.add('deploy', () => ({ ...plans.around('install', install), once: true }));
    plans.add('upgrade', () => plans.around('upgrade', upgrade));
  }
  if (pick('test').length > 0) plans.add('test', () => plans.test(pick('test')));
  if (pick('delete').length > 0) plans.add('cleanup', () => plans.cleanup(pick('delete')));
}
