export { ChartComponent, type ChartComponentArgs } from './output/pulumi/chart-component';
export type { Connection } from './construct/connection';
