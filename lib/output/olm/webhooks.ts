import { usualCertificateDirectory, watchedSelector } from '../../bundle/webhooks';
import type { CustomResourceDefinition } from '../../kubernetes/crd';
import { valueAt } from '../../kubernetes/field-path';
import { equalJson, type JsonRecord, own } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import type { Service } from '../../kubernetes/types';
import { uniqueNames } from '../../plan/derive';
import type { BundleExport } from '../bundle-export';
import { takeCertificates } from './certificates';
import type { Contents } from './contents';

interface ClientConfig {
  readonly service?: {
    readonly name: string;
    readonly namespace: string;
    readonly port?: number;
    readonly path?: string;
  };
}

interface Webhook extends JsonRecord {
  readonly name: string;
  readonly clientConfig: ClientConfig;
  readonly rules?: readonly { readonly apiGroups?: readonly string[]; readonly resources?: readonly string[] }[];
}

const group = 'admissionregistration.k8s.io';
const configurationKinds = [`${group}/ValidatingWebhookConfiguration`, `${group}/MutatingWebhookConfiguration`];

/** The Deployment and ports behind a webhook's Service. OLM makes a Service of its own for them. */
function tryFindServer(contents: Contents, { service: wanted }: ClientConfig = {}): JsonRecord | undefined {
  const service = contents
    .ofKind<Service>('/Service')
    .find(
      (each) =>
        each.metadata?.name === wanted?.name && wanted?.namespace === contents.namespace && contents.isAtHome(each),
    );
  const selector = Object.entries(service?.spec?.selector ?? {});
  const deployment = contents.deployments.find(({ spec }) =>
    selector.every(([key, value]) => own(spec?.template.metadata?.labels, key) === value),
  );
  if (!service || selector.length === 0 || !deployment) return undefined;
  const deploymentName = deployment.metadata?.name;
  const isOurs =
    service.metadata?.labels?.['app.kubernetes.io/component'] === 'webhook' &&
    service.metadata.name === `${deploymentName}-webhook`;
  if (isOurs || service.metadata?.name === `${deploymentName}-service`) contents.take(service);
  const { port: containerPort = 443, path: webhookPath } = wanted ?? {};
  const { targetPort = containerPort } = service.spec?.ports?.find(({ port }) => port === containerPort) ?? {};
  return { deploymentName, containerPort, targetPort, webhookPath };
}

/** OLM lets no webhook come between it and its own objects. */
function isRefusedByOlm({ apiGroups = [], resources = [] }: NonNullable<Webhook['rules']>[number]): boolean {
  if (apiGroups.includes('*') || apiGroups.includes('operators.coreos.com')) return true;
  return apiGroups.includes(group) && resources.includes('*');
}

function admissionWebhooks(contents: Contents, { construct, warn }: BundleExport): JsonRecord[] {
  // Kubernetes wants a name to be unique in one configuration, and OLM in all.
  const unique = uniqueNames();
  return ['Validating', 'Mutating'].flatMap((type) =>
    contents.ofKind<KubernetesObject>(`${group}/${type}WebhookConfiguration`).flatMap((configuration) => {
      contents.take(configuration);
      return ((configuration.webhooks ?? []) as Webhook[]).flatMap((webhook) => {
        const { name, clientConfig, namespaceSelector, matchConditions, ...shared } = webhook;
        const server = tryFindServer(contents, clientConfig);
        if (!server) {
          warn(`webhook ${name} is left out, since no Deployment of the bundle serves it`);
          return [];
        }
        if (webhook.rules?.some(isRefusedByOlm)) {
          warn(
            `OLM will refuse the bundle, since webhook ${name} covers all groups, OLM's own, or all of ${group}; narrow its rules`,
          );
        }
        // OLM selects the namespaces that the operator watches too.
        const isWatched = equalJson(namespaceSelector, watchedSelector(construct.watchNamespaces));
        const lost = Object.entries({ ...(!isWatched && { namespaceSelector }), matchConditions }).filter(
          ([, value]) => Object.keys(value ?? {}).length > 0,
        );
        if (lost.length > 0) warn(`webhook ${name} loses its ${lost.map(([key]) => key).join(' and ')}`);
        return { type: `${type}AdmissionWebhook`, generateName: unique(name), ...server, ...shared };
      });
    }),
  );
}

function conversionWebhooks(
  contents: Contents,
  crds: readonly CustomResourceDefinition[],
  warn: BundleExport['warn'],
): JsonRecord[] {
  return crds.flatMap((crd) => {
    const webhook = valueAt(crd, ['spec', 'conversion', 'webhook']) as JsonRecord | undefined;
    const server = webhook && tryFindServer(contents, webhook.clientConfig as ClientConfig | undefined);
    if (webhook && !server)
      warn(`no Deployment of the bundle converts ${crd.metadata.name}, so OLM will not manage its webhook`);
    if (!server) return [];
    return {
      type: 'ConversionWebhook',
      generateName: `convert.${crd.metadata.name}`,
      ...server,
      sideEffects: 'None',
      admissionReviewVersions: webhook.conversionReviewVersions,
      conversionCRDs: [crd.metadata.name],
    };
  });
}

/** The CSV's `webhookdefinitions`. */
export function takeWebhooks(
  contents: Contents,
  crds: readonly CustomResourceDefinition[],
  job: BundleExport,
): JsonRecord[] {
  const definitions = [...admissionWebhooks(contents, job), ...conversionWebhooks(contents, crds, job.warn)];
  if (definitions.length === 0) return [];
  const directories = takeCertificates(contents, [...contents.ofKind(...configurationKinds), ...crds]);
  if (directories.length === 0 || directories.some((each) => each !== usualCertificateDirectory))
    job.warn(
      `OLM makes the webhooks' certificate and mounts it at ${usualCertificateDirectory}; the operator must read it there`,
    );
  return definitions;
}
