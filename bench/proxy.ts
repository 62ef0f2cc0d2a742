// Compares a Valkey's Service, which leads through the proxies, with a direct connection to its primary.
// Needs kubectl and valkey-benchmark on PATH, and OPSYNTH_TEST_KUBECONFIG for a cluster whose addresses can be reached.
import { execFileSync } from 'node:child_process';
import { loadavg } from 'node:os';
import { Chart } from 'cdk8s';
import { App, Valkey } from '../lib';

interface Figures {
  readonly perSecond: number;
  readonly median: number;
  readonly tail: number;
}

const rounds = 5;
const namespace = `bench-proxy-${process.pid}`;
const loads: Readonly<Record<string, readonly string[]>> = {
  '1 client': ['-c', '1', '-n', '5000'],
  '50 clients': ['-c', '50', '-n', '30000'],
  '50 clients, 16 in each pipeline': ['-c', '50', '-P', '16', '-n', '200000'],
};

function kubectl(args: readonly string[], input?: string): string {
  const kubeconfig = process.env.OPSYNTH_TEST_KUBECONFIG;
  if (!kubeconfig) throw new Error('set OPSYNTH_TEST_KUBECONFIG to a cluster that you can throw away');
  return execFileSync('kubectl', ['--kubeconfig', kubeconfig, '-n', namespace, ...args], { input, encoding: 'utf8' });
}

function deploy(): { service: string; direct: string } {
  const app = new App();
  const props = { createNamespace: true, replicas: 1, auth: 'none', exporter: false } as const;
  new Valkey(new Chart(app, 'bench', { namespace }), 'queue', props);
  kubectl(['apply', '-f', '-'], JSON.stringify({ apiVersion: 'v1', kind: 'List', items: app.synthObjects() }));
  kubectl(['rollout', 'status', 'statefulset,deployment', '--timeout=300s']);
  const primary = ['queue-0', 'queue-1'].find((pod) =>
    kubectl(['exec', pod, '--', 'valkey-cli', 'ROLE']).startsWith('master'),
  );
  return {
    service: kubectl(['get', 'service', 'queue', '-o', 'jsonpath={.spec.clusterIP}']),
    direct: kubectl(['get', `pod/${primary}`, '-o', 'jsonpath={.status.podIP}']),
  };
}

function measure(host: string, load: readonly string[]): Figures {
  const args = ['-h', host, '-t', 'set', '-d', '100', '-r', '10000', '--csv', ...load];
  const lines = execFileSync('valkey-benchmark', args, { encoding: 'utf8' }).replaceAll('"', '').trim().split('\n');
  const [names = [], values = []] = lines.slice(-2).map((line) => line.split(','));
  const column = (name: string): number => Number(values[names.indexOf(name)]);
  return { perSecond: column('rps'), median: column('p50_latency_ms'), tail: column('p99_latency_ms') };
}

const medianOf = (numbers: readonly number[]): number =>
  numbers.toSorted((one, other) => one - other)[numbers.length >> 1] ?? NaN;

try {
  const { service, direct } = deploy();
  console.log('| Load | Writes a second | Median latency | 99th percentile |\n| --- | --- | --- | --- |');
  for (const [title, load] of Object.entries(loads)) {
    // The two take turns, so that a busy moment hits them alike.
    const pairs = Array.from({ length: rounds }, () => [measure(service, load), measure(direct, load)] as const);
    const cell = (figure: keyof Figures, unit: string): string => {
      const ratio = medianOf(pairs.map(([through, straight]) => through[figure] / straight[figure]));
      const base = medianOf(pairs.map(([, straight]) => straight[figure]));
      return `${ratio.toFixed(2)}× of ${Number(base.toPrecision(2))}${unit}`;
    };
    console.log(`| ${title} | ${cell('perSecond', '')} | ${cell('median', ' ms')} | ${cell('tail', ' ms')} |`);
  }
  console.log(
    `\nEach is the Service's figure as a multiple of the direct one. The load was ${loadavg()[0]?.toFixed(1)}.`,
  );
} finally {
  kubectl(['delete', 'namespace', namespace, '--ignore-not-found', '--wait=false']);
}
