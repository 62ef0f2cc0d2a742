import { Construct } from 'constructs';
import { refuseCall } from '../compile/report';
import { declare, declareOrigins, reportProblems, suppressFindings } from '../construct/declare';
import { Manifest } from '../construct/manifest';
import { expectUniqueIds } from '../construct/unique-ids';
import { type CustomResourceDefinition, definedGroupKind } from '../kubernetes/crd';
import { groupKindOf, isKubernetesObject, type KubernetesObject } from '../kubernetes/object';
import { isCustom } from '../kubernetes/scope';
import type { HealthCheck } from '../plan/health-check';
import type { Plan } from '../plan/model';
import type { ParameterTypes } from '../plan/parameters';
import { BundlePlans } from './bundle-plans';
import { checkBundleProps, identityFor } from './check-props';
import { buildCrd } from './crd-definition';
import { type Built, bundleOrigins, crdObjects, namespaceObjects, operatorObjects } from './operator-objects';
import { metadataKeys, type OperatorBundleProps, pickProps, type Task } from './props';
import { checkWebhooks } from './webhook-props';
import { kindsBehind, withConversion } from './webhooks';

/** Adds an object without giving it a namespace. It is checked against its CRD, if that is among these. */
export function addAsItIs(
  bundle: BaseBundle,
  object: KubernetesObject,
  crds: readonly CustomResourceDefinition[],
): Manifest {
  const namespace = object.metadata?.namespace || bundle.namespace;
  const base = `${object.kind}.${object.metadata?.name}${namespace === bundle.namespace ? '' : `.${namespace}`}`;
  // A repeat is reported with the other mistakes, as two objects with one identity.
  const id = bundle.node.tryFindChild(base) ? `${base}.${bundle.node.children.length}` : base;
  const crd = crds.find((each) => definedGroupKind(each) === groupKindOf(object));
  return new Manifest(bundle, id, object, crd && { crd: () => crd });
}

/** All of an `OperatorBundle` but the factories that import one, which are themselves built on this. */
export class BaseBundle extends Construct {
  readonly name: string;
  readonly namespace: string;
  /** Where its operator looks for resources. */
  readonly watchNamespaces: 'all' | readonly string[];
  readonly #plans: BundlePlans;
  readonly #crds: readonly CustomResourceDefinition[];

  constructor(scope: Construct, id: string, givenProps?: OperatorBundleProps) {
    super(Construct.isConstruct(scope) ? expectUniqueIds(scope) : scope, id);
    expectUniqueIds(this);
    const { props, problems } = checkBundleProps(this, givenProps ?? {});
    reportProblems(this, problems);
    ({ name: this.name, namespace: this.namespace } = identityFor(scope, id, givenProps));
    this.watchNamespaces = props.watchNamespaces ?? 'all';

    const definitions = props.crds ?? [];
    const runsOperator = (props.container ?? props.image) !== undefined;
    const crds = definitions.map((each) => ('apiVersion' in each ? each : buildCrd(each)));
    const { webhooks } = props;
    if (webhooks) reportProblems(this, checkWebhooks(webhooks, crds, this));
    this.#crds = webhooks ? withConversion(crds, webhooks, this) : crds;
    this.#plans = new BundlePlans(this, this.namespace, props);
    for (const each of definitions) {
      if ('apiVersion' in each || !each.health) continue;
      this.addHealthCheck({ apiVersion: `${each.group}/${each.version}`, kind: each.kind, ...each.health });
    }
    const { parameters, tasks, plans, health } = this.#plans;
    declare(this).bundle = {
      ...{ name: this.name, namespace: this.namespace, metadata: pickProps(props, metadataKeys), runsOperator },
      ...{ parameters, tasks, plans, health, crds: this.#crds, examples: props.examples ?? props.samples ?? [] },
      ...(webhooks && { webhookKinds: kindsBehind(webhooks, crds) }),
    };
    if (runsOperator || props.createNamespace) declareOrigins(this, props, bundleOrigins(props));
    this.#addOwnObjects(props, runsOperator);
  }

  /** Adds a plain object to the bundle, in the bundle's namespace unless it names one. */
  addObject(object: KubernetesObject): Manifest {
    if (!isKubernetesObject(object))
      refuseCall(this.node.path, 'addObject takes a Kubernetes object with apiVersion and kind');
    const { namespace = this.namespace } = object.metadata ?? {};
    return addAsItIs(this, { ...object, metadata: { ...object.metadata, namespace } }, this.#crds);
  }

  addTask(name: string, task: Task): void {
    this.#plans.addTask(name, task);
  }

  /** A plan named `deploy` takes the place of the derived one. */
  addPlan(name: string, plan: Plan): void {
    this.#plans.addPlan(name, plan);
  }

  addHealthCheck(check: HealthCheck): void {
    this.#plans.addHealthCheck(check);
  }

  /** The value of a parameter. An optional one without a value is empty, 0 or false; a run-time one is a placeholder. */
  parameter<Type extends keyof ParameterTypes = 'string'>(name: string, type?: Type): ParameterTypes[Type] {
    return this.#plans.valueOf(name, type ?? ('string' as Type));
  }

  #addOwnObjects(props: OperatorBundleProps, runsOperator: boolean): void {
    const { install = 'all', samples = [] } = props;
    const parts: Built[] = [{ objects: namespaceObjects(props, this), problems: [] }];
    if (install !== 'without-crds') parts.push(crdObjects(props, this, this.#crds));
    if (install !== 'only-crds' && runsOperator) parts.push(operatorObjects(props, this, this.#crds));
    for (const { objects, problems } of parts) {
      reportProblems(this, problems);
      for (const object of objects) {
        const manifest = this.addObject(object);
        // These are ours to get right, so nobody is asked for the CRDs of cert-manager or Prometheus.
        if (isCustom(object)) suppressFindings(manifest, 'no-schema');
      }
    }
    if (install !== 'only-crds') for (const sample of samples) this.addObject(sample);
  }
}
