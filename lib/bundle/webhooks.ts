import { type CustomResourceDefinition, definedGroupKind } from '../kubernetes/crd';
import { itemsOf } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import type { Container, LabelSelector, PodSpec, RuleWithOperations } from '../kubernetes/types';
import { slugOf, uniqueNames } from '../plan/derive';
import { awaitsAuthority } from '../plan/health';
import { covers } from './rbac';
import { certificateObjects, injectionAnnotation, secretOf } from './webhook-certificate';
import { admittedBy, type AdmissionWebhook, convertedBy, type Operator, type OperatorWebhooks } from './webhook-props';

type Crds = readonly CustomResourceDefinition[];
type Labels = Readonly<Record<string, string>>;

/** Where controller-runtime looks for the certificate, and where OLM puts one. */
export const usualCertificateDirectory = '/tmp/k8s-webhook-server/serving-certs';

const portName = 'webhook';
const volumeName = 'webhook-certificate';

const serviceOf = ({ name }: Operator): string => `${name}-webhook`;
const injection = (operator: Operator): Labels => ({
  [injectionAnnotation]: `${operator.namespace}/${serviceOf(operator)}`,
});
const clientConfig = (operator: Operator, path: string): object => ({
  service: { name: serviceOf(operator), namespace: operator.namespace, path },
});

/** The selector by which an operator's webhooks see only the namespaces that it watches. */
export function watchedSelector(watched: Operator['watchNamespaces']): LabelSelector | undefined {
  if (watched === 'all') return undefined;
  return { matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'In', values: [...new Set(watched)] }] };
}

/** The CRDs, of which those that the operator converts now say so. */
export function withConversion(crds: Crds, webhooks: OperatorWebhooks, operator: Operator): Crds {
  const converted = convertedBy(webhooks, crds);
  const { path = '/convert' } = typeof webhooks.conversion === 'object' ? webhooks.conversion : {};
  const webhook = { conversionReviewVersions: ['v1'], clientConfig: clientConfig(operator, path) };
  return crds.map((crd) => {
    if (!converted.includes(crd)) return crd;
    const metadata = { ...crd.metadata, annotations: { ...crd.metadata.annotations, ...injection(operator) } };
    return { ...crd, metadata, spec: { ...crd.spec, conversion: { strategy: 'Webhook', webhook } } };
  });
}

/** The bundle's own kinds whose resources need one of the webhooks, as `group/Kind`. */
export function kindsBehind(webhooks: OperatorWebhooks, crds: Crds): string[] {
  const admission = [...(webhooks.validating ?? []), ...(webhooks.mutating ?? [])];
  const isInRules = ({ spec }: CustomResourceDefinition): boolean =>
    admission.some(({ rules = [] }) => rules.some(({ apiGroups }) => covers(apiGroups, spec.group)));
  const named = [...admission.flatMap((each) => admittedBy(each, crds)), ...convertedBy(webhooks, crds)];
  return crds.filter((crd) => named.includes(crd) || isInRules(crd)).map(definedGroupKind);
}

function portOf({ port }: OperatorWebhooks, { ports = [] }: Container): number {
  return port ?? ports.find((each) => each?.name === portName)?.containerPort ?? 9443;
}

/** The pod with the certificate, and with a probe that keeps it unready until the webhooks' port is open. */
export function servingWebhooks(pod: PodSpec, webhooks: OperatorWebhooks, operator: Operator): PodSpec {
  const [container, ...others] = pod.containers as [Container, ...Container[]];
  const { certificateDirectory: mountPath = usualCertificateDirectory } = webhooks;
  const { ports = [], volumeMounts = [] } = container;
  const port = portOf(webhooks, container);
  const tcpSocket = { port };
  const serving: Container = {
    // A startup probe ends once it has passed, so the server does not go on logging its empty connections.
    ...(container.startupProbe
      ? { readinessProbe: { tcpSocket } }
      : { startupProbe: { tcpSocket, periodSeconds: 2, failureThreshold: 150 } }),
    ...container,
    ports: ports.some((each) => each?.containerPort === port)
      ? ports
      : [...ports, { name: portName, containerPort: port }],
    volumeMounts: [...itemsOf(volumeMounts), { name: volumeName, mountPath, readOnly: true }] as typeof volumeMounts,
  };
  const volume = { name: volumeName, secret: { secretName: secretOf(serviceOf(operator)) } };
  return { ...pod, containers: [serving, ...others], volumes: [...itemsOf(pod.volumes), volume] as PodSpec['volumes'] };
}

function rulesOf(webhook: AdmissionWebhook, crds: Crds): RuleWithOperations[] {
  const { operations = ['CREATE', 'UPDATE'], rules = [] } = webhook;
  const ofKinds = admittedBy(webhook, crds).map(({ spec: { group, versions, names } }) => ({
    apiGroups: [group],
    apiVersions: versions.filter(({ served }) => served).map(({ name }) => name),
    resources: [names.plural],
    operations,
  }));
  // The given rules come first, so that a mistake in one is found at its own position.
  return [...rules, ...ofKinds];
}

function configuration(
  kind: string,
  webhooks: readonly AdmissionWebhook[],
  crds: Crds,
  operator: Operator,
  labels: Labels,
): KubernetesObject[] {
  if (webhooks.length === 0) return [];
  // It belongs to the whole cluster, so two installs of one operator must not share a name.
  const install = `${operator.name}.${operator.namespace}`;
  const unique = uniqueNames();
  const entries = webhooks.map((webhook) => {
    const { path, kinds, operations, name, sideEffects = 'None', namespaceSelector, ...settings } = webhook;
    return {
      name: name ?? `${unique(slugOf(path).slice(0, 60).replace(/-$/, ''))}.${install}`,
      admissionReviewVersions: ['v1'],
      clientConfig: clientConfig(operator, path),
      sideEffects,
      namespaceSelector: namespaceSelector ?? watchedSelector(operator.watchNamespaces),
      ...settings,
      rules: rulesOf(webhook, crds),
    };
  });
  const metadata = { name: install, labels, annotations: { ...injection(operator), ...awaitsAuthority } };
  return [{ apiVersion: 'admissionregistration.k8s.io/v1', kind, metadata, webhooks: entries }];
}

/** The Service, the certificate and the configurations, for the container and the pods that serve the webhooks. */
export function webhookObjects(
  webhooks: OperatorWebhooks,
  crds: Crds,
  operator: Operator,
  { container, selector, labels }: { container: Container; selector: Labels; labels: Labels },
): KubernetesObject[] {
  const own = { ...labels, 'app.kubernetes.io/component': 'webhook' };
  const metadata = { name: serviceOf(operator), namespace: operator.namespace, labels: own };
  const ports = [{ name: portName, port: 443, targetPort: portOf(webhooks, container) }];
  return [
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector, ports } },
    ...certificateObjects(metadata, webhooks.issuerRef),
    ...configuration('MutatingWebhookConfiguration', webhooks.mutating ?? [], crds, operator, own),
    ...configuration('ValidatingWebhookConfiguration', webhooks.validating ?? [], crds, operator, own),
  ];
}
