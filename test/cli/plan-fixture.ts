import { Chart } from 'cdk8s';
import { App } from '../../lib/output/app';
import { temporaryFolder } from '../support/temporary';

/** The folder that an app of one chart, `shop`, writes. */
export function synthesized(define: (chart: Chart) => unknown) {
  const outdir = temporaryFolder();
  const app = new App({ outdir });
  define(new Chart(app, 'shop', { namespace: 'shop' }));
  app.synth();
  return outdir;
}

export const configMap = (name: string, data = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name },
  data,
});

export const service = (name: string) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name },
  spec: { type: 'ExternalName', externalName: 'example.com' },
});

/** A plan of one phase, `main`, with a step for each task. */
export const planOf = (...tasks: string[]) => ({
  phases: [{ name: 'main', steps: tasks.map((name) => ({ name, tasks: [name] })) }],
});
