import * as pulumi from '@pulumi/pulumi';
import type { Chart } from 'cdk8s';
import { formatReportLine, throwProblems } from '../../compile/report';
import type { Connection } from '../../construct/connection';
import type { KubernetesObject } from '../../kubernetes/object';
import { isWithin } from '../../plan/program';
import type { Platform } from '../../pod/platform';
import { concealed, flag, objectOf, passedOn, satisfying } from '../../props/checks';
import { lookUpHint } from '../../validate/format';
import { runWithLateValues } from './late-values';
import { registerResources } from './register';
import { runDefine } from './run-define';

export interface ChartComponentArgs<InputName extends string = never> extends Platform {
  /** @default - none, so the provider's */
  readonly namespace?: string;
  /** @default '1.34' */
  readonly kubernetesVersion?: string;
  /**
   * Outputs of other resources, which `define` gets as plain text. It runs with stand-ins to learn which objects there
   * are, and again with the real values, which are checked and escaped like any other.
   *
   * - A field is secret exactly when a secret input reaches it. An error about a secret value does not quote it.
   * - A preview with unknown inputs lists every resource, and shows the fields that depend on them as unknown.
   * - An input cannot name an object or its namespace. A stand-in looks like `opsynth-input-0a`, so an input also
   *   cannot be a prop with a syntax of its own, such as a quantity.
   * @default - none
   */
  readonly inputs?: Readonly<Record<InputName, pulumi.Input<string>>>;
  /** Makes the constructs. With Outputs among the inputs it runs several times, so it must do nothing else, and must not branch on one. */
  readonly define: (chart: Chart, inputs: Readonly<Record<InputName, string>>) => unknown;
  /**
   * Whether CRDs, Namespaces and claims stay in the cluster when Pulumi deletes them. Run `pulumi up` after a change
   * of this and before `pulumi destroy`. The claims that a StatefulSet made stay as long as their Namespace does.
   * @default true
   */
  readonly keepData?: boolean;
  /**
   * Further options for the resource of one object, such as `ignoreChanges` or `import`. The Patch that waits for a
   * store's workload takes its `provider` and `customTimeouts`.
   * @default - only what the component's own options pass on
   */
  readonly resourceOptions?: (object: KubernetesObject) => pulumi.CustomResourceOptions | undefined;
}

const input = satisfying(
  (value) => typeof value === 'string' || pulumi.Output.isInstance(value) || value instanceof Promise,
  'use text, or an Output of text',
);
const checkArguments = concealed(
  objectOf(
    {
      ...passedOn(['kubernetesVersion', 'openShift', 'istio']),
      keepData: flag,
      resourceOptions: satisfying((value) => typeof value === 'function', 'give a function of an object'),
      namespace: satisfying(
        (value) => typeof value === 'string',
        'a preview must know it; use plain text, and dependsOn to wait for a Namespace',
      ),
      inputs: (path, value) =>
        Object.entries(value ?? {}).flatMap(([key, each]) => input([...path, key], each ?? null)),
      define: satisfying((value) => typeof value === 'function', 'give a function that makes constructs in a chart'),
    },
    'define',
  ),
);

/**
 * A chart as Pulumi resources: one for each object, in the order of the deploy plan. The component's `provider`,
 * `protect`, `dependsOn` and transformations reach every resource.
 *
 * A resource is named `COMPONENT/NAMESPACE/NAME`, or `COMPONENT/NAME` without a namespace, under a component of the
 * type `opsynth:index:ChartComponent`. Moving a construct changes no URN, and neither does a new release.
 *
 * Declared health becomes `pulumi.com/waitFor`, and CRDs wait to be established. Pulumi looks only at the `ready` tests,
 * compares fields as text, and heeds `observedGeneration` only if that is a number and the test is of a condition.
 * Claims, and Services other than load balancers, do not wait, since their pods may come later.
 *
 * Unless you pass a provider, the component makes one for the objects that Pulumi leaves behind, from the stack's
 * `kubernetes:` settings and with `upsertExistingObjects`.
 */
export class ChartComponent<InputName extends string = never> extends pulumi.ComponentResource {
  /** By kind, namespace and name, such as `Service shop/cache`. To wait for a store, use `connections` instead. */
  readonly resources: Readonly<Record<string, pulumi.CustomResource>>;
  /** Of each store, by its path in the chart. Each resolves when that store is ready. */
  readonly connections: Readonly<Record<string, pulumi.Output<Connection>>>;
  #allRegistered: Promise<unknown> | undefined;

  constructor(name: string, args: ChartComponentArgs<InputName>, opts?: pulumi.ComponentResourceOptions) {
    super('opsynth:index:ChartComponent', name, {}, opts);
    throwProblems(name, checkArguments([], args ?? {}));
    const { inputs = {}, define, keepData = true, resourceOptions, ...settings } = args;
    const run = runWithLateValues(inputs, (values) =>
      runDefine({ ...settings, name }, (chart) => define(chart, values as Record<InputName, string>)),
    );
    const warnings = run.synthesis.diagnostics.of('warning');
    for (const warning of warnings) void pulumi.log.warn(formatReportLine(warning), this);
    if (warnings.length > 0) void pulumi.log.info(lookUpHint, this);

    const registered = registerResources(this, run, { name, keepData, resourceOptions, dependsOn: opts?.dependsOn });
    this.resources = Object.fromEntries(registered.map(({ label, resource }) => [label, resource]));
    this.#allRegistered = Promise.all(registered.map(({ ready }) => ready));
    this.connections = Object.fromEntries(
      [...run.stores].map(([path, store]) => {
        const urns = registered.filter(({ id }) => isWithin(id, store)).map(({ ready }) => pulumi.output(ready).urn);
        const connection = pulumi.all(urns).apply(() => pulumi.output(run.data.connections[path]));
        return [path, connection as pulumi.Output<Connection>];
      }),
    );
    this.registerOutputs({ connections: this.connections });
  }

  /** What depends on the component waits for this before it lists the children, some of which come late. */
  protected override async initialize(): Promise<void> {
    // The base class calls it before our own constructor has run.
    await Promise.resolve();
    await this.#allRegistered;
  }
}
