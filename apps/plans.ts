import { type k8s, type KubernetesObject, OperatorBundle } from 'opsynth';
import type { Example } from './example';

function podOf(container: Omit<k8s.Container, 'name'>): k8s.PodSpec {
  const securityContext = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
  return {
    securityContext: { runAsNonRoot: true, runAsUser: 65534, seccompProfile: { type: 'RuntimeDefault' } },
    terminationGracePeriodSeconds: 1,
    containers: [{ name: 'main', image: 'busybox:1.35', securityContext, ...container }],
  };
}

/** A Job that fetches a page of the site, and leaves its size as its termination message. */
function fetchJob(name: string, page: string): KubernetesObject {
  const script =
    'wget -qO /tmp/page "http://site/$PAGE" && echo "$PAGE has $(wc -c </tmp/page) bytes" >/dev/termination-log';
  const pod = podOf({ command: ['sh', '-c', script], env: [{ name: 'PAGE', value: page }] });
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name },
    spec: { backoffLimit: 1, template: { spec: { ...pod, restartPolicy: 'Never' } } },
  };
}

/** A small web site whose upgrade waits for approval, and a plan that runs on demand. */
export const example: Example = {
  name: 'plans',
  define(chart) {
    const site = new OperatorBundle(chart, 'site', {
      createNamespace: true,
      version: '1.0.0',
      parameters: {
        greeting: { default: 'Hello' },
        page: { runTime: true, default: 'index.html', description: 'the page to fetch' },
      },
    });
    const labels = { 'app.kubernetes.io/name': 'site' };
    const pod = podOf({
      command: ['httpd', '-f', '-p', '8080', '-h', '/pages'],
      readinessProbe: { httpGet: { path: '/', port: 8080 }, periodSeconds: 2 },
      volumeMounts: [{ name: 'pages', mountPath: '/pages' }],
    });
    const metadata = { name: 'site' };
    site.addObject({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata,
      data: { 'index.html': site.parameter('greeting') },
    });
    site.addObject({
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector: labels, ports: [{ port: 80, targetPort: 8080 }] },
    });
    site.addObject({
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { ...pod, volumes: [{ name: 'pages', configMap: metadata }] } },
      },
    });

    site.addTask('fetch', { kind: 'apply', resources: [fetchJob('fetch', site.parameter('page'))] });
    site.addPlan('check', {
      description: 'Fetch a page.',
      phases: [{ name: 'check', steps: [{ name: 'fetch', tasks: ['fetch'], timeoutSeconds: 120 }] }],
    });
    site.addPlan('upgrade', {
      phases: [
        { name: 'before', approval: true, steps: [{ name: 'fetch', tasks: ['fetch'] }] },
        {
          name: 'roll',
          steps: [
            { name: 'pages', tasks: ['config'] },
            { name: 'server', tasks: ['resources'] },
            { name: 'verify', tasks: ['fetch'] },
          ],
        },
      ],
    });
  },
};
