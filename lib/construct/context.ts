import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';

/** The namespace to write into binding subjects and host names: the prop, else the chart's, else `default`. */
export function namespaceOf(construct: Construct, namespaceProp?: string): string {
  return namespaceProp ?? Chart.of(construct).namespace ?? 'default';
}
