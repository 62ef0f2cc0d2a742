import { createHash } from 'node:crypto';
import type { KubernetesObject } from '../../kubernetes/object';
import { metadataOf, type ServerProps } from './layout';
import { type Narrow, narrowTo, primaries } from './monitoring';

export interface Panel {
  readonly title: string;
  /** One of Grafana's, such as `bytes`. */
  readonly unit: string;
  /** Each query by its legend. */
  readonly queries: (of: Narrow) => Readonly<Record<string, string>>;
  /** A single figure in place of a graph. */
  readonly isFigure?: boolean;
}

const perPod = (expression: string): Record<string, string> => ({ '{{pod}}': `sum by (pod) (${expression})` });
const rate = (metric: string): string => `rate(${metric}[5m])`;

export const figure = (title: string, query: (of: Narrow) => string, unit = 'none'): Panel => ({
  title,
  unit,
  queries: (of) => ({ [title]: query(of) }),
  isFigure: true,
});

const graph = (title: string, unit: string, queries: Panel['queries']): Panel => ({ title, unit, queries });

const commonPanels = (): Panel[] => [
  figure('Servers up', (of) => `sum(${of('redis_up')})`),
  figure('Primaries', (of) => `count(${primaries(of)})`),
  figure('Keys', (of) => `sum(${of('redis_db_keys')} and on (pod) ${primaries(of)})`, 'short'),
  graph('Commands', 'ops', (of) => perPod(rate(of('redis_commands_processed_total')))),
  graph('Mean time of a command', 's', (of) => {
    const byCommand = (metric: string): string => `sum by (cmd) (${rate(of(metric))})`;
    const [time, calls] = ['redis_commands_duration_seconds_total', 'redis_commands_total'].map(byCommand);
    return { '{{cmd}}': `topk(10, ${time} / (${calls} > 0))` };
  }),
  graph('Memory', 'bytes', (of) => ({
    ...perPod(of('redis_memory_used_bytes')),
    maxmemory: `min(${of('redis_memory_max_bytes')} > 0)`,
  })),
  graph('Clients', 'short', (of) => perPod(of('redis_connected_clients'))),
  graph('Reads that find their key', 'percentunit', (of) => {
    const [hits, misses] = ['hits', 'misses'].map((each) => `sum(${rate(of(`redis_keyspace_${each}_total`))})`);
    return { hits: `${hits} / (${hits} + ${misses} > 0)` };
  }),
  graph('Keys that go', 'ops', (of) => ({
    evicted: `sum(${rate(of('redis_evicted_keys_total'))})`,
    expired: `sum(${rate(of('redis_expired_keys_total'))})`,
  })),
  graph('Lag of the slowest replica', 'bytes', (of) => ({
    '{{pod}}': `max by (pod) (${of('redis_master_repl_offset')}) - min by (pod) (${of('redis_connected_slave_offset_bytes')})`,
  })),
  graph('Traffic', 'Bps', (of) => ({
    in: `sum(${rate(of('redis_net_input_bytes_total'))})`,
    out: `sum(${rate(of('redis_net_output_bytes_total'))})`,
  })),
  graph('Errors', 'ops', (of) => ({ '{{err}}': `sum by (err) (${rate(of('redis_errors_total'))})` })),
  graph('Processor time', 'percentunit', (of) =>
    perPod(`${rate(of('redis_cpu_user_seconds_total'))} + ${rate(of('redis_cpu_sys_seconds_total'))}`),
  ),
];

const gridWidth = 24;
const figureHeight = 4;
const graphHeight = 8;
// Without braces, which Flux would take for a variable of its own.
const datasource = { type: 'prometheus', uid: '$datasource' };

function layOut(panels: readonly Panel[], of: Narrow): object[] {
  const [figures, graphs] = [panels.filter((each) => each.isFigure), panels.filter((each) => !each.isFigure)];
  const [figureWidth, graphWidth] = [Math.floor(gridWidth / figures.length), gridWidth / 2];
  const places = [
    ...figures.map((_, index) => ({ x: index * figureWidth, y: 0, w: figureWidth, h: figureHeight })),
    ...graphs.map((_, index) => ({
      x: (index % 2) * graphWidth,
      y: figureHeight + Math.floor(index / 2) * graphHeight,
      w: graphWidth,
      h: graphHeight,
    })),
  ];
  return [...figures, ...graphs].map(({ title, unit, queries, isFigure }, index) => ({
    id: index + 1,
    type: isFigure ? 'stat' : 'timeseries',
    title,
    datasource,
    gridPos: places[index],
    fieldConfig: {
      defaults: { unit, ...(isFigure && { color: { mode: 'fixed', fixedColor: 'text' } }) },
      overrides: [],
    },
    targets: Object.entries(queries(of)).map(([legendFormat, expr], position) => ({
      refId: String.fromCharCode('A'.charCodeAt(0) + position),
      expr,
      legendFormat,
      ...(isFigure && { instant: true }),
    })),
  }));
}

/** A ConfigMap for the sidecar with which Grafana's chart loads dashboards. `own` are the topology's panels. */
export function dashboards(props: ServerProps, namespace: string, own: readonly Panel[]): KubernetesObject[] {
  if (!props.dashboard) return [];
  const { labels = { grafana_dashboard: '1' }, annotations } = props.dashboard === true ? {} : props.dashboard;
  const store = `${namespace}/${props.name}`;
  const dashboard = {
    // Grafana takes 40 characters.
    uid: `valkey-${createHash('sha256').update(store).digest('hex').slice(0, 16)}`,
    title: `Valkey ${store}`,
    tags: ['valkey'],
    schemaVersion: 39,
    refresh: '30s',
    time: { from: 'now-6h', to: 'now' },
    templating: { list: [{ name: 'datasource', label: 'Prometheus', type: 'datasource', query: 'prometheus' }] },
    panels: layOut([...commonPanels(), ...own], narrowTo(props, namespace)),
  };
  // The sidecar puts the files of all ConfigMaps into one folder.
  const data = { [`valkey.${namespace}.${props.name}.json`]: `${JSON.stringify(dashboard, undefined, 1)}\n` };
  const metadata = { ...metadataOf(props, `${props.name}-dashboard`, labels), annotations };
  return [{ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }];
}
