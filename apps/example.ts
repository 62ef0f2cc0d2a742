import type { Chart } from 'cdk8s';

/** One example: a chart that `cdk8s synth` and `pulumi up` both build. */
export interface Example {
  /** The chart's id, and its namespace. The example makes the Namespace itself. */
  readonly name: string;
  readonly define: (chart: Chart) => void;
}
