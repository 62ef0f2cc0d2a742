import { Chart } from 'cdk8s';
import { synthesize } from '../../compile/compile';
import { declarationsOf } from '../../compile/declarations';
import { refuseCall } from '../../compile/report';
import type { Synthesis } from '../../compile/synthesis';
import type { Connection } from '../../construct/connection';
import { isRecord } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import type { Platform } from '../../pod/platform';
import { App } from '../app';
import { warnOfGaps, warnOfSkippedLifecycle } from '../runner-only';

/** The part of a run that goes to Pulumi, as plain data. */
export interface RunData {
  /** The desired state, by the id of each object's construct. */
  readonly objects: Readonly<Record<string, KubernetesObject>>;
  readonly connections: Readonly<Record<string, Connection>>;
}

export interface Run {
  readonly synthesis: Synthesis;
  readonly data: RunData;
  /** The id of each construct in `data.connections`, under the same key. */
  readonly stores: ReadonlyMap<string, string>;
}

export interface ChartSettings extends Platform {
  readonly name: string;
  readonly namespace?: string;
  readonly kubernetesVersion?: string;
}

/** Builds, checks and orders one chart. Throws the report of a failed synth. */
export function runDefine({ name, namespace, ...appProps }: ChartSettings, define: (chart: Chart) => unknown): Run {
  const app = new App(appProps);
  const chart = new Chart(app, name, { namespace });
  if (define(chart) instanceof Promise) refuseCall(name, 'define must not be async; pass late values through inputs');
  const synthesis = synthesize(app);
  warnOfGaps(synthesis, ['Pulumi']);
  warnOfSkippedLifecycle(synthesis, ['Pulumi']);

  const connections: [string, Connection][] = [];
  const stores = new Map<string, string>();
  for (const [id, construct] of synthesis.constructs) {
    for (const { directory } of declarationsOf(construct).outputs ?? []) {
      synthesis.diagnostics.warning(
        id,
        'not-written',
        `Pulumi writes no files; run the same constructs under an App to get ${directory}`,
      );
    }
    if ('connection' in construct && isRecord(construct.connection) && typeof construct.connection.host === 'string') {
      const path = id.slice(chart.node.path.length + 1);
      connections.push([path, construct.connection as unknown as Connection]);
      stores.set(path, id);
    }
  }
  const objects = synthesis.steps.flatMap((step) => step.resources.map(({ id, object }) => [id, object] as const));
  const data = { objects: Object.fromEntries(objects), connections: Object.fromEntries(connections) };
  return { synthesis, data, stores };
}
