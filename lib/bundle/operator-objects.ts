import type { CustomResourceDefinition } from '../kubernetes/crd';
import { labelValue } from '../kubernetes/names';
import type { KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import { suggestName } from '../kubernetes/suggest';
import type { PodTemplateSpec } from '../kubernetes/types';
import { customizePod, podCustomizationKeys } from '../pod/customize';
import { nameOf } from '../pod/references';
import { restrictedContainerSecurity, restrictedPodSecurity } from '../pod/security';
import { type Origins, podOrigins } from '../props/origins';
import { type OperatorBundleProps, pickProps } from './props';
import { operatorRoles, userRoles } from './rbac';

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

export function bundleOrigins({ container }: OperatorBundleProps): Origins {
  const origins = { container: 'pod.spec.containers.0', pod: 'pod.spec', rules: 'rules', clusterRules: 'rules' };
  return { ...podOrigins(container?.name ?? 'manager'), ...origins, createNamespace: 'metadata' };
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
  const problems = covered
    .map((kind, index) => ({ path: ['userRoles', index], value: kind }))
    .filter(({ value }) => !kinds.includes(value))
    .map((at) => ({ ...at, message: `the bundle has no such kind; ${suggestName(at.value, kinds)}` }));
  const roles = userRoles(
    crds.filter((crd) => covered.includes(crd.spec.names.kind)),
    { 'app.kubernetes.io/name': name },
  );
  return { objects: [...crds, ...roles], problems };
}

/** The account, roles, Deployment and metrics Service of the operator. */
export function operatorObjects(props: OperatorBundleProps, { name, namespace }: Identity): Built {
  const { container = { name: 'manager' }, pod, leaderElection = false, replicas = 1 } = props;
  const { watchNamespaces = 'all', rules = [], clusterRules = [] } = props;
  const selector = selectorOf(name);
  const labels = labelsOf(name, props.appVersion);
  const metadata = { name, namespace, labels };
  const serviceAccount = props.serviceAccount === undefined ? name : nameOf(props.serviceAccount);
  const base: PodTemplateSpec = {
    metadata: { labels },
    spec: {
      serviceAccountName: serviceAccount,
      // An existing account may have turned its token off, as cdk8s-plus does.
      ...(props.serviceAccount !== undefined && { automountServiceAccountToken: true }),
      securityContext: restrictedPodSecurity,
      ...pod,
      containers: [{ ...container, securityContext: container.securityContext ?? restrictedContainerSecurity }],
    },
  };
  const { template, problems } = customizePod(base, container.name, pickProps(props, podCustomizationKeys));
  const port = template.spec?.containers.flatMap((each) => each.ports ?? []).find((each) => each?.name === 'metrics');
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
  const metrics = port && {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { ...metadata, name: `${name}-metrics` },
    spec: { selector, ports: [{ name: 'metrics', port: port.containerPort, targetPort: 'metrics' }] },
  };
  const noPort = {
    path: ['metrics'],
    value: true,
    message: "no container has a port named 'metrics'; declare one, or leave this out",
  };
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
      ...(metrics && props.metrics !== false ? [metrics] : []),
    ],
    problems: props.metrics && !port ? [...problems, noPort] : problems,
  };
}
