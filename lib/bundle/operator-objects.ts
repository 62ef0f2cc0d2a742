import type { CustomResourceDefinition } from '../kubernetes/crd';
import { itemsOf } from '../kubernetes/json';
import { labelValue } from '../kubernetes/names';
import type { KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import type { ObjectMeta, PodSpec } from '../kubernetes/types';
import { customizePod, podCustomizationKeys } from '../pod/customize';
import { nameOf } from '../pod/references';
import { restrictedContainerSecurity, restrictedPodSecurity } from '../pod/security';
import { type Origins, podOrigins } from '../props/origins';
import { checkKinds } from './check-kinds';
import { type OperatorBundleProps, pickProps } from './props';
import { operatorRoles, userRoles } from './rbac';
import { serviceMonitorFor } from './service-monitor';
import { servingWebhooks, webhookObjects } from './webhooks';

export interface Built {
  readonly objects: readonly KubernetesObject[];
  readonly problems: readonly Problem[];
}

interface Identity {
  readonly name: string;
  readonly namespace: string;
}

/** A Deployment's selector cannot change, so this is a stored format. */
function selectorOf(name: string): Record<string, string> {
  return { 'app.kubernetes.io/name': name, 'app.kubernetes.io/component': 'operator' };
}

function labelsOf(name: string, appVersion: string | undefined): Record<string, string> {
  const hasVersion = appVersion !== undefined && labelValue.test(appVersion);
  return { ...selectorOf(name), ...(hasVersion && { 'app.kubernetes.io/version': appVersion }) };
}

export function bundleOrigins({ container, webhooks }: OperatorBundleProps): Origins {
  const origins = { container: 'pod.spec.containers.0', pod: 'pod.spec', rules: 'rules', clusterRules: 'rules' };
  // A webhook's item has no name to be found by, and its path lies elsewhere, so each is matched by its position.
  const added = Object.fromEntries(
    (['validating', 'mutating'] as const).flatMap((type) =>
      itemsOf(webhooks?.[type]).map((_, index) => [`webhooks.${type}.${index}`, `webhooks.${index}`]),
    ),
  );
  return { ...podOrigins(container?.name ?? 'manager'), ...origins, ...added, createNamespace: 'metadata' };
}

export function namespaceObjects(
  { createNamespace }: OperatorBundleProps,
  { namespace }: Identity,
): KubernetesObject[] {
  if (!createNamespace) return [];
  return [
    {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name: namespace, ...(createNamespace !== true && createNamespace) },
    },
  ];
}

/** The CRDs, and the roles that let a namespace's users work with their kinds. */
export function crdObjects(
  props: OperatorBundleProps,
  { name }: Identity,
  crds: readonly CustomResourceDefinition[],
): Built {
  const kinds = crds.map((crd) => crd.spec.names.kind);
  const { userRoles: wanted = true } = props;
  const covered = typeof wanted === 'boolean' ? kinds.filter(() => wanted) : wanted;
  const problems = checkKinds(['userRoles'], covered, crds);
  const roles = userRoles(
    crds.filter((crd) => covered.includes(crd.spec.names.kind)),
    { 'app.kubernetes.io/name': name },
  );
  return { objects: [...crds, ...roles], problems };
}

/** The Service for the pods' port named `metrics`, and its ServiceMonitor. */
function metricsObjects(
  { metrics, serviceMonitor }: OperatorBundleProps,
  pod: PodSpec | undefined,
  operator: ObjectMeta & Identity,
): Built {
  const port = pod?.containers.flatMap((each) => each.ports ?? []).find((each) => each?.name === 'metrics');
  if (!port && metrics) {
    const message = "no container has a port named 'metrics'; declare one, or leave this out";
    return { objects: [], problems: [{ path: ['metrics'], value: true, message }] };
  }
  if (!port || metrics === false) {
    const message = "there is nothing to scrape; turn metrics on, with a container port named 'metrics'";
    return { objects: [], problems: serviceMonitor ? [{ path: ['serviceMonitor'], message }] : [] };
  }
  const selector = selectorOf(operator.name);
  const metadata = { ...operator, name: `${operator.name}-metrics` };
  const ports = [{ name: 'metrics', port: port.containerPort, targetPort: 'metrics' }];
  const service = { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector, ports } };
  const monitors = serviceMonitor ? [serviceMonitorFor(metadata, selector, serviceMonitor)] : [];
  return { objects: [service, ...monitors], problems: [] };
}

/** The account, roles and Deployment of the operator, and what its metrics and its webhooks need. */
export function operatorObjects(
  props: OperatorBundleProps,
  { name, namespace }: Identity,
  crds: readonly CustomResourceDefinition[],
): Built {
  const { container = { name: 'manager' }, pod, leaderElection = false, replicas = 1, webhooks } = props;
  const { watchNamespaces = 'all', rules = [], clusterRules = [] } = props;
  const selector = selectorOf(name);
  const labels = labelsOf(name, props.appVersion);
  const metadata = { name, namespace, labels };
  const serviceAccount = props.serviceAccount === undefined ? name : nameOf(props.serviceAccount);
  const operator = { name, namespace, watchNamespaces };
  const spec: PodSpec = {
    serviceAccountName: serviceAccount,
    // An existing account may have turned its token off, as cdk8s-plus does.
    ...(props.serviceAccount !== undefined && { automountServiceAccountToken: true }),
    securityContext: restrictedPodSecurity,
    ...pod,
    containers: [{ ...container, securityContext: container.securityContext ?? restrictedContainerSecurity }],
  };
  const base = { metadata: { labels }, spec: webhooks ? servingWebhooks(spec, webhooks, operator) : spec };
  const { template, problems } = customizePod(base, container.name, pickProps(props, podCustomizationKeys));
  const runsAs = template.spec?.serviceAccountName;
  if (runsAs !== serviceAccount && (rules.length + clusterRules.length > 0 || leaderElection)) {
    const path = [...(pod?.serviceAccountName === runsAs ? ['pod'] : ['podTemplate', 'spec']), 'serviceAccountName'];
    const message = `the operator's roles are bound to the account '${serviceAccount}'; name another with the serviceAccount prop`;
    problems.push({ path, value: runsAs, message });
  }

  const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata };
  const deployment = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata,
    spec: {
      replicas,
      selector: { matchLabels: selector },
      // With no leader, the old and the new pod must not overlap.
      ...(!leaderElection && { strategy: { type: 'Recreate' } }),
      template,
    },
  };
  const metrics = metricsObjects(props, template.spec, metadata);
  return {
    objects: [
      ...(props.serviceAccount === undefined ? [account] : []),
      ...operatorRoles({
        name,
        namespace,
        labels,
        serviceAccount,
        watchNamespaces,
        rules,
        clusterRules,
        leaderElection,
      }),
      deployment,
      ...metrics.objects,
      ...(webhooks ? webhookObjects(webhooks, crds, operator, { container, selector, labels }) : []),
    ],
    problems: [...problems, ...metrics.problems],
  };
}
