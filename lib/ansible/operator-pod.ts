import type { Container, PodSpec } from '../kubernetes/types';
import type { AnsibleInstallProps } from './props';

const healthPort = 6789;
const metricsPort = 8080;

/** The operator's container and pod, for an image that was built from our Dockerfile. */
export function operatorPod(
  name: string,
  { watchNamespaces, metrics }: AnsibleInstallProps,
): { container: Container; pod: Omit<PodSpec, 'containers'> } {
  const container: Container = {
    name: 'manager',
    args: [
      '--leader-elect',
      `--leader-election-id=${name}`,
      `--health-probe-bind-address=:${healthPort}`,
      `--metrics-bind-address=${metrics ? `:${metricsPort}` : '0'}`,
      // The default is one for each CPU of the node, and each is a Python process within our memory limit.
      '--max-concurrent-reconciles=2',
    ],
    env: [
      { name: 'WATCH_NAMESPACE', value: Array.isArray(watchNamespaces) ? watchNamespaces.join(',') : '' },
      { name: 'ANSIBLE_GATHERING', value: 'explicit' },
    ],
    ports: [
      { name: 'health', containerPort: healthPort },
      ...(metrics ? [{ name: 'metrics', containerPort: metricsPort }] : []),
    ],
    livenessProbe: {
      httpGet: { path: '/healthz', port: 'health' },
      periodSeconds: 20,
      timeoutSeconds: 5,
      failureThreshold: 6,
    },
    readinessProbe: { httpGet: { path: '/readyz', port: 'health' }, periodSeconds: 10, timeoutSeconds: 5 },
    resources: { requests: { cpu: '50m', memory: '256Mi' }, limits: { memory: '768Mi' } },
    volumeMounts: [
      { name: 'tmp', mountPath: '/tmp' },
      { name: 'ansible-home', mountPath: '/opt/ansible/.ansible' },
    ],
  };
  const volumes = ['tmp', 'ansible-home'].map((volume) => ({ name: volume, emptyDir: {} }));
  return { container, pod: { volumes } };
}
