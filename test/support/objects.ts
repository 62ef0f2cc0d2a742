import { Chart } from 'cdk8s';
import { App, type AppProps, Field, SynthesisError } from '../../lib';
import { lookUpHint } from '../../lib/validate/format';

export function newChart(props: AppProps = {}) {
  const app = new App(props);
  return { app, chart: new Chart(app, 'shop', { namespace: 'shop' }) };
}

/** A report without what nearly all have: the hint, and the two rules of plain mistakes in props. */
export const withoutBoilerplate = (report: string) =>
  report.replace(`\n${lookUpHint}`, '').replace(/ \[invalid-(prop|construct)\]$/gm, '');

/** The lines of the report that a synth fails with; none if it passes. */
export function errorsOf(app: App) {
  try {
    app.synthObjects();
    return [];
  } catch (error) {
    const [heading, ...lines] = withoutBoilerplate((error as Error).message).split('\n  ');
    if (!heading?.startsWith('opsynth found')) throw error;
    return lines;
  }
}

/** The findings that a synth fails with; none if it passes. */
export function findingsOf(synth: () => unknown) {
  try {
    synth();
    return [];
  } catch (error) {
    if (!(error instanceof SynthesisError)) throw error;
    return error.findings;
  }
}

/** Catches the warnings that each test of a file prints. */
export function captureWarnings() {
  const lines: string[] = [];
  beforeEach(() => {
    lines.length = 0;
    jest.spyOn(console, 'warn').mockImplementation((text) => void lines.push(...withoutBoilerplate(text).split('\n')));
  });
  afterEach(() => jest.restoreAllMocks());
  return lines;
}

export const namesOf = (objects) => objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`);

export const configMap = (name: string, data = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name },
  data,
});

/** A Secret for each name, with its text by key. */
export const secretsIn = (namespace: string, secrets: Record<string, object>) =>
  Object.entries(secrets).map(([name, stringData]) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name, namespace },
    stringData,
  }));

const containers = [{ name: 'main', image: 'busybox:1.35' }];

export const job = (name: string, container = {}) => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name },
  spec: { template: { spec: { restartPolicy: 'Never', containers: [{ ...containers[0], ...container }] } } },
});

export const deployment = (name: string) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: { selector: { matchLabels: { name } }, template: { metadata: { labels: { name } }, spec: { containers } } },
});

export const crdOf = (kind: string) => ({
  group: 'larder.example.com',
  version: 'v1',
  kind,
  spec: Field.object({ size: Field.integer({ minimum: 1 }) }),
});

export const resourceOf = (kind: string, name: string, spec = {}) => ({
  apiVersion: 'larder.example.com/v1',
  kind,
  metadata: { name },
  spec,
});

/** A serial plan with one phase, and one step for each task. */
export const planOf = (...tasks: string[]) => ({
  phases: [{ name: 'main', steps: tasks.map((task) => ({ name: task, tasks: [task] })) }],
});
