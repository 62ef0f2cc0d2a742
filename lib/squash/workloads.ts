import { grantRules } from '../bundle/rbac';
import type { KubernetesObject } from '../kubernetes/object';
import { type Problem, under } from '../kubernetes/problem';
import type { EnvVar, ObjectMeta, PodTemplateSpec, PolicyRule } from '../kubernetes/types';
import { customizePod } from '../pod/customize';
import { restrictedContainerSecurity, restrictedPodSecurity } from '../pod/security';
import { labelsOf } from './labels';
import type { SquashWorkloadProps } from './props';

/** What differs from one installation to the next. In operator mode these are markers for a resource's values. */
export interface Installation {
  readonly name: string;
  readonly namespace: string;
  readonly serverImage: string;
  readonly clientImage: string;
  readonly criSocket: string;
}

type Part = 'server' | 'client';

const portName = 'http-squash-api';
const nobody = 65534;

function metadataOf({ name, namespace }: Installation, part: Part): ObjectMeta {
  return { name: `${name}-${part}`, namespace, labels: labelsOf(name, part) };
}

function serverPod({ name, serverImage }: Installation, onOpenShift: boolean): PodTemplateSpec {
  const probe = { tcpSocket: { port: portName }, periodSeconds: 10 };
  return {
    metadata: { labels: labelsOf(name, 'server') },
    spec: {
      serviceAccountName: `${name}-server`,
      // The image names no user. OpenShift gives one from the namespace's range, and refuses any other.
      securityContext: { ...restrictedPodSecurity, ...(!onOpenShift && { runAsUser: nobody, runAsGroup: nobody }) },
      nodeSelector: { 'kubernetes.io/os': 'linux' },
      containers: [
        {
          name: 'server',
          image: serverImage,
          ports: [{ name: portName, containerPort: 8080 }],
          readinessProbe: probe,
          livenessProbe: { ...probe, failureThreshold: 6 },
          resources: { requests: { cpu: '10m', memory: '32Mi' }, limits: { memory: '128Mi' } },
          securityContext: restrictedContainerSecurity,
        },
      ],
    },
  };
}

function clientPod({ name, namespace, clientImage, criSocket }: Installation): PodTemplateSpec {
  const fromPod = (variable: string, fieldPath: string): EnvVar => ({
    name: variable,
    valueFrom: { fieldRef: { fieldPath } },
  });
  return {
    metadata: { labels: labelsOf(name, 'client') },
    spec: {
      serviceAccountName: `${name}-client`,
      // The client talks to the runtime and the server, never to the API.
      automountServiceAccountToken: false,
      hostPID: true,
      nodeSelector: { 'kubernetes.io/os': 'linux' },
      containers: [
        {
          name: 'client',
          image: clientImage,
          // No probes and no port: the client listens only while a debugger is attached, on a port chosen then.
          env: [
            // A DNS name, since the Service's variables reach only pods that start after it.
            { name: 'SERVERURL', value: `http://${name}-server.${namespace}.svc` },
            fromPod('POD_NAME', 'metadata.name'),
            fromPod('POD_NAMESPACE', 'metadata.namespace'),
            // Squash's command line reads this as the pod to forward to.
            { name: 'HOST_ADDR', value: '$(POD_NAME).$(POD_NAMESPACE)' },
            fromPod('NODE_NAME', 'spec.nodeName'),
          ],
          // No memory limit: the debuggers run in this container, and load the symbols of whatever they attach to.
          resources: { requests: { cpu: '10m', memory: '64Mi' } },
          securityContext: { privileged: true },
          volumeMounts: [{ name: 'cri-socket', mountPath: '/var/run/cri.sock' }],
        },
      ],
      volumes: [{ name: 'cri-socket', hostPath: { path: criSocket, type: 'Socket' } }],
    },
  };
}

function grant(installation: Installation, part: Part, rule: PolicyRule, clusterWide = false): KubernetesObject[] {
  const { name: account, namespace, labels } = metadataOf(installation, part);
  // Colons, because `a-b` and `c` must not give the name that `a` and `b-c` do.
  const metadata = clusterWide ? { name: `squash:${namespace}:${account}`, labels } : metadataOf(installation, part);
  return grantRules(metadata, [rule], [{ kind: 'ServiceAccount', name: account, namespace }]);
}

function route(metadata: ObjectMeta): KubernetesObject {
  return {
    apiVersion: 'route.openshift.io/v1',
    kind: 'Route',
    metadata,
    spec: {
      to: { kind: 'Service', name: metadata.name },
      port: { targetPort: portName },
      tls: { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect' },
    },
  };
}

/** Squash's server and client. Direct mode emits these, and operator mode makes its role from them. */
export function squashWorkloads(
  installation: Installation,
  props: SquashWorkloadProps,
): { objects: KubernetesObject[]; problems: Problem[] } {
  const { openShift = false, podAccess = 'namespace' } = props;
  // The images are already in the installation.
  const server = customizePod(serverPod(installation, openShift !== false), 'server', {
    ...props.server,
    image: undefined,
  });
  const client = customizePod(clientPod(installation), 'client', { ...props.client, image: undefined });
  const [ofServer, ofClient] = [metadataOf(installation, 'server'), metadataOf(installation, 'client')];
  const readPods = { apiGroups: [''], resources: ['pods'], verbs: ['get'] };
  const usePrivileged = {
    apiGroups: ['security.openshift.io'],
    resources: ['securitycontextconstraints'],
    resourceNames: ['privileged'],
    verbs: ['use'],
  };
  const objects = [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: ofServer },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: ofClient },
    ...grant(installation, 'server', readPods, podAccess === 'cluster'),
    ...(openShift ? grant(installation, 'client', usePrivileged) : []),
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: ofServer,
      spec: { selector: ofServer.labels, ports: [{ name: portName, port: 80, targetPort: portName }] },
    },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: ofServer,
      // The server keeps its sessions in memory, so two must never run at once.
      spec: {
        replicas: 1,
        strategy: { type: 'Recreate' },
        selector: { matchLabels: ofServer.labels },
        template: server.template,
      },
    },
    {
      apiVersion: 'apps/v1',
      kind: 'DaemonSet',
      metadata: ofClient,
      spec: { selector: { matchLabels: ofClient.labels }, template: client.template },
    },
    ...(typeof openShift === 'object' && openShift?.route ? [route(ofServer)] : []),
  ];
  return { objects, problems: [...under(['server'], server.problems), ...under(['client'], client.problems)] };
}
