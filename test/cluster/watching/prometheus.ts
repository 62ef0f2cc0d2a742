import { type ChildProcess, spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePorts } from '../../store/servers';
import { eventually, testKubeconfig } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';

const discovered = (name: string) => `__meta_kubernetes_${name.replace(/\W/g, '_')}`;

/** The job that the Prometheus operator makes from a ServiceMonitor, as far as ours uses its fields. */
function scrapeJob({ metadata, spec }) {
  const [{ port, interval }] = spec.endpoints;
  const keep = (label: string, regex: unknown) => ({ action: 'keep', source_labels: [discovered(label)], regex });
  const copy = (label: string, target: string) => ({ source_labels: [discovered(label)], target_label: target });
  return {
    job_name: `serviceMonitor/${metadata.namespace}/${metadata.name}/0`,
    scrape_interval: interval,
    kubernetes_sd_configs: [
      { role: 'endpointslice', kubeconfig_file: testKubeconfig(), namespaces: { names: [metadata.namespace] } },
    ],
    relabel_configs: [
      ...Object.entries(spec.selector.matchLabels).map(([key, value]) => keep(`service_label_${key}`, value)),
      keep('endpointslice_port_name', port),
      copy('namespace', 'namespace'),
      copy('service_name', 'service'),
      copy('service_name', 'job'),
      copy('pod_name', 'pod'),
      copy('pod_container_name', 'container'),
      { replacement: port, target_label: 'endpoint' },
    ],
  };
}

/** Prometheus beside the test, which finds its targets through the API server. */
export class Prometheus {
  private readonly folder = temporaryFolder();
  private process: ChildProcess | undefined;
  private address = '';

  /** Starts it, or has it load these in place of the last. Its alerts wait 2 s; promtool tests their own times. */
  async load(serviceMonitor, prometheusRule) {
    const write = (file: string, content: object) => writeFileSync(join(this.folder, file), JSON.stringify(content));
    const hurried = (group) => ({ ...group, rules: group.rules.map((rule) => ({ ...rule, for: '2s' })) });
    write('rules.json', { groups: prometheusRule.spec.groups.map(hurried) });
    const global = { evaluation_interval: '2s' };
    write('config.json', { global, rule_files: ['rules.json'], scrape_configs: [scrapeJob(serviceMonitor)] });
    if (this.process) return void this.process.kill('SIGHUP');
    this.address = `127.0.0.1:${await freePorts(1)}`;
    const flags = ['--config.file=config.json', '--storage.tsdb.path=data', `--web.listen-address=${this.address}`];
    this.process = spawn(setting('OPSYNTH_TEST_PROMETHEUS'), flags, { cwd: this.folder, stdio: 'ignore' });
    await eventually(() => this.query('1'));
  }

  stop() {
    this.process?.kill('SIGKILL');
  }

  async query(query: string): Promise<{ labels: Record<string, string>; value: number }[]> {
    const response = await fetch(`http://${this.address}/api/v1/query?${new URLSearchParams({ query })}`);
    const { error, data } = (await response.json()) as { error?: string; data };
    if (error) throw new Error(`${query}: ${error}`);
    return data.resultType === 'scalar'
      ? []
      : data.result.map((each) => ({ labels: each.metric, value: +each.value[1] }));
  }

  /** Each as its name, followed by its pod if it has one. */
  async firing() {
    const alerts = await this.query('ALERTS{alertstate="firing"}');
    return alerts.map(({ labels }) => `${labels.alertname} ${labels.pod ?? ''}`.trim()).sort();
  }
}
