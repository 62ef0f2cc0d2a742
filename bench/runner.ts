// Times the runner and Helm side by side on a cluster, each with the same 1,000 objects in a namespace of its own.
// Needs `npm run build`, OPSYNTH_TEST_KUBECONFIG, and Helm on PATH or in HELM.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Chart } from 'cdk8s';
import { App, Manifest } from 'opsynth';
import type { KubernetesObject } from '../lib/kubernetes/object';
import { formatYaml } from '../lib/yaml/write';
import { compare, type Cost, judge } from './compare';

const kubeconfig = process.env.OPSYNTH_TEST_KUBECONFIG;
if (!kubeconfig) throw new Error('set OPSYNTH_TEST_KUBECONFIG to the kubeconfig of a cluster to throw away');
const work = mkdtempSync(join(tmpdir(), 'opsynth-bench-'));
const stem = `bench-${randomBytes(3).toString('hex')}`;
const [ours, helms, state] = [`${stem}-opsynth`, `${stem}-helm`, `${stem}-state`];

/** The five objects of one small service. It has no pods, so that only the two programs and the server are timed. */
function objectsOf(name: string): KubernetesObject[] {
  const labels = { app: name };
  const metadata = { name, labels };
  const container = {
    name: 'main',
    image: 'nginx:1.27',
    ports: [{ name: 'http', containerPort: 8080 }],
    envFrom: [{ configMapRef: { name } }, { secretRef: { name } }],
    readinessProbe: { httpGet: { path: '/ready', port: 'http' } },
    resources: { requests: { cpu: '100m', memory: '128Mi' } },
  };
  const template = { metadata: { labels }, spec: { serviceAccountName: name, containers: [container] } };
  const ports = [{ name: 'http', port: 80, targetPort: 'http' }];
  return [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { NAME: name, LEVEL: 'info' } },
    { apiVersion: 'v1', kind: 'Secret', metadata, data: { TOKEN: btoa(name) } },
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { clusterIP: 'None', selector: labels, ports } },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { replicas: 0, selector: { matchLabels: labels }, template },
    },
  ];
}

function prepare(objects: readonly KubernetesObject[]): void {
  const app = new App({ outdir: join(work, 'dist') });
  const chart = new Chart(app, 'fleet', { namespace: ours });
  for (const object of objects) new Manifest(chart, `${object.kind}.${object.metadata?.name}`, object);
  app.synth();
  mkdirSync(join(work, 'chart/templates'), { recursive: true });
  writeFileSync(join(work, 'chart/Chart.yaml'), 'apiVersion: v2\nname: fleet\nversion: 1.0.0\n');
  writeFileSync(join(work, 'chart/templates/fleet.yaml'), objects.map((object) => formatYaml(object)).join('---\n'));
}

function measure(program: string, ...args: string[]): Cost {
  const start = performance.now();
  const { status, error, stdout, stderr } = spawnSync(program, [...args, `--kubeconfig=${kubeconfig}`], {
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${error?.message ?? stdout + stderr}`);
  return { seconds: (performance.now() - start) / 1000, megabytes: 0 };
}

const main = join(__dirname, '../build/lib/cli/main.js');
const opsynth = (...args: string[]): Cost =>
  measure(process.execPath, main, ...args, join(work, 'dist'), `--state-namespace=${state}`);
const deploy = (): Cost => opsynth('plan', 'run', 'deploy', '--yes', '--prune');
const helm = (verb: string): Cost =>
  measure(process.env.HELM ?? 'helm', verb, 'fleet', join(work, 'chart'), '-n', helms);

try {
  prepare(Array.from({ length: 200 }, (_, index) => objectsOf(`web-${index}`)).flat());
  for (const namespace of [ours, helms]) measure('kubectl', 'create', 'namespace', namespace);
  helm('install');
  deploy();
  const costs = compare(5, {
    'helm upgrade': () => helm('upgrade'),
    'a deploy that changes nothing': deploy,
    drift: () => opsynth('drift'),
  });
  console.log();
  for (const name of ['a deploy that changes nothing', 'drift'] as const)
    judge(`${name}, to Helm`, costs[name].seconds / costs['helm upgrade'].seconds, 1);
} finally {
  rmSync(work, { recursive: true, force: true });
  measure('kubectl', 'delete', 'namespace', '--wait=false', '--ignore-not-found', ours, helms, state);
}
