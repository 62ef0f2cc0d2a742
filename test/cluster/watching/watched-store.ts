import { Chart } from 'cdk8s';
import { App, Valkey, ValkeyCluster } from '../../../lib';
import { eventually } from '../../support/kubectl';
import { name } from '../running-store';
import { RunningCluster } from '../valkey-cluster/running-cluster';
import type { RunningValkey } from '../valkey/running-valkey';
import { Prometheus } from './prometheus';

/** A store with its exporters, and a Prometheus that has its ServiceMonitor and its rules. */
export class WatchedStore<Store extends RunningValkey | RunningCluster> {
  readonly prometheus = new Prometheus();
  private objects = [];

  constructor(readonly store: Store) {}

  private synth(changes = {}) {
    const app = new App();
    const exporter = { image: process.env.OPSYNTH_TEST_EXPORTER_IMAGE };
    const watched = { exporter, serviceMonitor: { interval: '4s' }, alerts: true, dashboard: true };
    const props = { ...this.store.props, ...watched, ...changes };
    const Construct = this.store instanceof RunningCluster ? ValkeyCluster : Valkey;
    new Construct(new Chart(app, 'test', { namespace: this.store.namespace }), name, props);
    return JSON.parse(JSON.stringify(app.synthObjects()));
  }

  /** With `changes`, the rules are those of a store that the pods have not become. */
  async loadRules(changes?: object) {
    const objects = changes ? this.synth(changes) : this.objects;
    const find = (wanted: string) => objects.find(({ kind }) => kind === wanted);
    await this.prometheus.load(find('ServiceMonitor'), find('PrometheusRule'));
  }

  async start() {
    this.objects = this.synth();
    await this.store.applyObjects(this.objects.filter(({ apiVersion }) => !apiVersion.startsWith('monitoring.')));
    await this.store.settled(400);
    await this.loadRules();
  }

  async stop() {
    this.prometheus.stop();
    await this.store.remove();
  }

  /** Waits until these alerts fire, and no other. */
  fires(...alerts: string[]) {
    return eventually(async () => expect(await this.prometheus.firing()).toEqual(alerts.sort()), 120);
  }

  /** Waits until so many servers are scraped and no alert fires. */
  async isQuiet(servers: number) {
    await eventually(async () => {
      expect(await this.prometheus.query('redis_up == 1')).toHaveLength(servers);
      // By then the rules have seen every server. ALERTS also has those that are about to fire.
      expect(await this.prometheus.query('count_over_time(up[1m]) > 2')).toHaveLength(servers);
      expect(await this.prometheus.query('ALERTS')).toEqual([]);
    }, 180);
  }

  /** What each query of the dashboard gives, by `TITLE: LEGEND`, or by the title alone if it has one query. */
  async dashboard() {
    const { data } = this.objects.find(({ metadata }) => metadata.name === `${name}-dashboard`);
    const values: Record<string, number[]> = {};
    for (const { title, targets } of JSON.parse(Object.values<string>(data)[0]).panels) {
      for (const { expr, legendFormat } of targets) {
        const series = await this.prometheus.query(expr);
        const [, label] = /\{\{(\w+)\}\}/.exec(legendFormat) ?? [];
        if (label) expect(series.filter(({ labels }) => !labels[label])).toEqual([]);
        values[targets.length > 1 ? `${title}: ${legendFormat}` : title] = series.map(({ value }) => value);
      }
    }
    return values;
  }
}
