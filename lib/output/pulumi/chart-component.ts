import * as pulumi from '@pulumi/pulumi';
import type { Chart } from 'cdk8s';
import { formatReportLine, throwProblems } from '../../compile/report';
import type { Connection } from '../../construct/connection';
import type { KubernetesObject } from '../../kubernetes/object';
import { isWithin } from '../../plan/program';
import { concealed, objectOf, passedOn, satisfying } from '../../props/checks';
import { lookUpHint } from '../../validate/format';
import { runWithLateValues } from './late-values';
import { registerResources } from './register';
import { runDefine } from './run-define';

export interface ChartComponentArgs<InputName extends string = never> {
  /** @default - none, so the provider's */
  readonly namespace?: string;
  /** @default '1.34' */
  readonly kubernetesVersion?: string;
  /**
   * Outputs of other resources, which `define` gets as plain text.
   * @default - none
   */
  readonly inputs?: Readonly<Record<InputName, pulumi.Input<string>>>;
  /** Makes the constructs. With Outputs among the inputs it runs several times, so it must do nothing else. */
  readonly define: (chart: Chart, inputs: Readonly<Record<InputName, string>>) => unknown;
  /**
   * Whether CRDs, Namespaces and claims stay in the cluster when Pulumi deletes them. Run `pulumi up` after a change
   * of this and before `pulumi destroy`.
   * @default true
   */
  readonly keepData?: boolean;
  /**
   * Further options for the resource of one object, such as `ignoreChanges` or `import`.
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
      ...passedOn(['kubernetesVersion', 'keepData', 'resourceOptions']),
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

/** A chart as Pulumi resources: one for each object, in the order of the deploy plan. */
export class ChartComponent<InputName extends string = never> extends pulumi.ComponentResource {
  /** By kind, namespace and name, such as `Service shop/cache`. */
  readonly resources: Readonly<Record<string, pulumi.CustomResource>>;
  /** Of each store, by its path in the chart. Each resolves when that store is ready. */
  readonly connections: Readonly<Record<string, pulumi.Output<Connection>>>;

  constructor(name: string, args: ChartComponentArgs<InputName>, opts?: pulumi.ComponentResourceOptions) {
    super('opsynth:index:ChartComponent', name, {}, opts);
    throwProblems(name, checkArguments([], args ?? {}));
    const { namespace, kubernetesVersion, inputs = {}, define, keepData = true, resourceOptions } = args;
    const run = runWithLateValues(inputs, (values) =>
      runDefine({ name, namespace, kubernetesVersion }, (chart) => define(chart, values as Record<InputName, string>)),
    );
    const warnings = run.synthesis.diagnostics.of('warning');
    for (const warning of warnings) void pulumi.log.warn(formatReportLine(warning), this);
    if (warnings.length > 0) void pulumi.log.info(lookUpHint, this);

    const registered = registerResources(this, run, { name, keepData, resourceOptions, dependsOn: opts?.dependsOn });
    this.resources = Object.fromEntries(registered.map(({ label, resource }) => [label, resource]));
    const chartId = registered[0]?.id.split('/')[0];
    this.connections = Object.fromEntries(
      Object.entries(run.data.connections).map(([path, connection]) => {
        const urns = registered
          .filter(({ id }) => isWithin(id, `${chartId}/${path}`))
          .map(({ resource }) => resource.urn);
        return [path, pulumi.all(urns).apply(() => pulumi.output(connection)) as pulumi.Output<Connection>];
      }),
    );
    this.registerOutputs({ connections: this.connections });
  }
}
