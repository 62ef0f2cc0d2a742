import { Construct } from 'constructs';
import { declarationsOf, type OfferedPlan } from '../compile/declarations';
import { declare, reportProblems } from '../construct/declare';
import { own } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import { suggestName } from '../kubernetes/suggest';
import type { HealthCheck } from '../plan/health-check';
import type { Plan, ResolvedTask } from '../plan/model';
import { type ParameterTypes, placeholderOf, type ResolvedParameter, resolveParameters } from '../plan/parameters';
import { named } from '../props/checks';
import { checkHealthShape, checkParameterShape, checkPlanShape, checkTaskShape, partName } from './check-plan-props';
import { PlanObject } from './plan-object';
import type { PlanProps, Task } from './props';

// What a mistaken look-up gives, so that the program runs on to the report.
const emptyValues: ParameterTypes = { string: '', integer: 0, number: 0, boolean: false, array: [], map: {} };

/** Adds a plan that a construct has gained since a release, and so must give way to a program's own plan or task. */
export function offerPlan(bundle: Construct, offer: OfferedPlan): void {
  declarationsOf(bundle).offerPlan?.(offer);
}

/** The parameters, tasks, plans and health checks that one bundle has been given. */
export class BundlePlans {
  readonly parameters: Readonly<Record<string, ResolvedParameter>>;
  readonly tasks: Record<string, ResolvedTask> = {};
  readonly plans: Record<string, Plan> = {};
  readonly health: HealthCheck[] = [];
  private readonly planObjects = new Map<KubernetesObject, PlanObject>();
  private readonly offers = new Set<OfferedPlan>();

  constructor(
    private readonly owner: Construct,
    private readonly namespace: string,
    props: PlanProps,
  ) {
    declare(owner).offerPlan = (offer) => this.offer(offer);
    const declared = Object.entries(props.parameters ?? {}).filter(([name, each]) =>
      this.accepts(checkParameterShape(['parameters', name], each)),
    );
    const { resolved, problems } = resolveParameters(Object.fromEntries(declared), props.values ?? {});
    this.parameters = resolved;
    reportProblems(owner, problems);
    for (const [name, task] of Object.entries(props.tasks ?? {})) this.addTask(name, task);
    for (const [name, plan] of Object.entries(props.plans ?? {})) this.addPlan(name, plan);
    for (const check of props.health ?? []) this.addHealthCheck(check);
  }

  private offer(offer: OfferedPlan): void {
    const { name, job, task, planOf } = offer;
    if (Object.hasOwn(this.tasks, task)) return this.offer({ ...offer, task: `${task}-job` });
    this.addTask(task, { kind: 'apply', resources: [job] });
    this.addPlan(name, planOf(task));
    this.offers.add(offer);
  }

  addTask(name: string, task: Task): void {
    const displaced = this.withdraw((offer) => offer.task === name);
    if (!this.accepts(this.checkNewName('tasks', name))) return;
    // A broken task keeps its name, so that the steps that run it add no errors of their own.
    this.tasks[name] = this.accepts(checkTaskShape(['tasks', name], task))
      ? this.resolve(task)
      : { kind: 'dummy', outcome: 'succeed' };
    if (displaced) this.offer(displaced);
  }

  addPlan(name: string, plan: Plan): void {
    this.withdraw((offer) => offer.name === name);
    if (this.accepts([...this.checkNewName('plans', name), ...checkPlanShape(['plans', name], plan)]))
      this.plans[name] = plan;
  }

  addHealthCheck(check: HealthCheck): void {
    if (this.accepts(checkHealthShape(['health', this.health.length], check))) this.health.push(check);
  }

  valueOf<Type extends keyof ParameterTypes>(name: string, type: Type): ParameterTypes[Type] {
    const parameter = own(this.parameters, name);
    const declaredType = parameter?.type ?? 'string';
    const path = ['parameters', name];
    if (!parameter)
      this.accepts([
        { path, message: `there is no such parameter; ${suggestName(name, Object.keys(this.parameters))}` },
      ]);
    else if (declaredType !== type)
      this.accepts([{ path, message: `it is read as ${type}; use parameter('${name}', '${declaredType}')` }]);
    else
      return ((parameter.runTime ? placeholderOf(name) : parameter.value) ?? emptyValues[type]) as ParameterTypes[Type];
    return emptyValues[type];
  }

  private withdraw(isInTheWay: (offer: OfferedPlan) => boolean): OfferedPlan | undefined {
    const offer = [...this.offers].find(isInTheWay);
    if (!offer) return undefined;
    this.offers.delete(offer);
    Reflect.deleteProperty(this.plans, offer.name);
    Reflect.deleteProperty(this.tasks, offer.task);
    const holder = this.planObjects.get(offer.job);
    if (holder) this.owner.node.tryRemoveChild(holder.node.id);
    this.planObjects.delete(offer.job);
    return offer;
  }

  private resolve(task: Task): ResolvedTask {
    if (task.kind === 'dummy') return task;
    if (task.kind === 'plan') return { ...task, bundle: task.bundle.node.path };
    if (task.kind === 'pipe') return { ...task, pod: this.idOf(task.pod, task) };
    return { ...task, resources: task.resources.map((each) => this.idOf(each, task)) };
  }

  private idOf(target: Construct | KubernetesObject, task: Task): string {
    if (Construct.isConstruct(target)) return target.node.path;
    let holder = this.planObjects.get(target);
    if (!holder) {
      const id = `${target.kind}.${target.metadata?.name}`;
      const isTaken = this.owner.node.tryFindChild(id) !== undefined;
      holder = new PlanObject(this.owner, isTaken ? `${id}.${this.planObjects.size}` : id, target, this.namespace);
      this.planObjects.set(target, holder);
    }
    const isOff = task.kind === 'toggle' && own(this.parameters, task.parameter)?.value !== true;
    if (task.kind !== 'delete' && !isOff) declare(holder).object = {};
    return holder.node.path;
  }

  private checkNewName(section: 'tasks' | 'plans', name: string): Problem[] {
    if (!Object.hasOwn(this[section], name)) return named(partName)([section], name ?? null);
    return [{ path: [section, name], message: 'the bundle has one of this name already; rename one of them' }];
  }

  private accepts(problems: readonly Problem[]): boolean {
    reportProblems(this.owner, problems);
    return problems.length === 0;
  }
}
