import { Chart } from 'cdk8s';
import { App } from '../../../lib/output/app';
import { ValkeyCluster, type ValkeyClusterProps, ValkeyOperator } from '../../../lib/valkey';

/** A cluster named `sessions` under an operator that is installed elsewhere. Props may be as wrong as a test likes. */
export function defineCluster(props: object = {}, kubernetesVersion?: string) {
  const app = new App({ kubernetesVersion });
  const chart = new Chart(app, 'shop', { namespace: 'shop' });
  const defaults = { operator: ValkeyOperator.installed(), shards: 3, replicas: 1, auth: { secretName: 'password' } };
  const cluster = new ValkeyCluster(chart, 'sessions', { ...defaults, ...props } as ValkeyClusterProps);
  return { app, cluster };
}

export function specOf(props: object = {}) {
  const [resource] = defineCluster(props).app.synthObjects();
  return JSON.parse(JSON.stringify(resource)).spec;
}

/** The report that stops the synth, or the empty text. */
export function errorsOf(props: object, kubernetesVersion?: string) {
  const { app } = defineCluster(props, kubernetesVersion);
  try {
    app.synthObjects();
    return '';
  } catch (error) {
    return (error as Error).message;
  }
}

export function predictedContainer(props: object, name = 'server') {
  const { app, cluster } = defineCluster(props);
  app.synthObjects();
  return cluster.predictPod().spec?.containers.find((each) => each.name === name);
}

export const patchServer = (patch: object) => ({ containers: [{ name: 'server', ...patch }] });
export const shell = (script: string) => ({ exec: { command: ['sh', '-c', script] } });
