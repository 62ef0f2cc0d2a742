import type { CustomResourceDefinition } from '../kubernetes/crd';
import { dnsSubdomain } from '../kubernetes/names';
import type { Problem } from '../kubernetes/problem';
import type { MutatingWebhook, RuleWithOperations, ValidatingWebhook } from '../kubernetes/types';
import {
  type Fields,
  filledText,
  fragment,
  listOf,
  matching,
  named,
  objectOf,
  oneOf,
  orFlag,
  passedOn,
  someOf,
  wholeNumber,
} from '../props/checks';
import { checkKinds } from './check-kinds';
import { covers } from './rbac';

const settingKeys = [
  'failurePolicy',
  'matchConditions',
  'matchPolicy',
  'namespaceSelector',
  'objectSelector',
  'timeoutSeconds',
] as const;

/** One admission webhook. The fields that it shares with Kubernetes' own have Kubernetes' defaults. */
export interface AdmissionWebhook extends Pick<ValidatingWebhook, (typeof settingKeys)[number]> {
  /** Where the operator answers, such as `/validate-jar`. */
  readonly path: string;
  /**
   * Which of the bundle's kinds it sees, in every version that is served.
   * @default - all of them, unless `rules` is given
   */
  readonly kinds?: readonly string[];
  /**
   * The requests for `kinds` that it sees.
   * @default ['CREATE', 'UPDATE']
   */
  readonly operations?: readonly ('CREATE' | 'UPDATE' | 'DELETE')[];
  /**
   * Any other requests that it sees, such as those for pods.
   * @default - none
   */
  readonly rules?: readonly RuleWithOperations[];
  /**
   * The name in the server's refusals, with at least two dots.
   * @default - made of the path, the bundle's name and its namespace
   */
  readonly name?: string;
  /** @default 'None' */
  readonly sideEffects?: 'None' | 'NoneOnDryRun';
}

export interface MutatingAdmissionWebhook extends AdmissionWebhook, Pick<MutatingWebhook, 'reinvocationPolicy'> {}

export interface ConversionWebhook {
  /** @default '/convert' */
  readonly path?: string;
  /** @default - each of the bundle's kinds that has several versions */
  readonly kinds?: readonly string[];
}

/**
 * The webhooks that an operator serves. cert-manager issues their certificate.
 *
 * If cert-manager is in the same app, it is deployed first. The container gets a startup probe on the webhooks' port,
 * or a readiness probe if it has only a startup probe of its own. An admission webhook sees only the namespaces that
 * the operator watches, and one that would block the operator's own pod is an error.
 *
 * A CRD names the Service that converts it, so give an `'only-crds'` install the `name` and `namespace` of the install
 * that runs.
 */
export interface OperatorWebhooks {
  /** @default - none */
  readonly validating?: readonly AdmissionWebhook[];
  /** @default - none */
  readonly mutating?: readonly MutatingAdmissionWebhook[];
  /** @default false */
  readonly conversion?: ConversionWebhook | boolean;
  /**
   * The port on which the operator's container serves them.
   * @default - its port named `webhook`, or else 9443
   */
  readonly port?: number;
  /**
   * Where the container finds `tls.crt` and `tls.key`.
   * @default '/tmp/k8s-webhook-server/serving-certs'
   */
  readonly certificateDirectory?: string;
  /**
   * A cert-manager issuer that exists already. It must put its authority into the Secret's `ca.crt`.
   * @default - an authority of the bundle's own
   */
  readonly issuerRef?: { readonly name: string; readonly kind?: string; readonly group?: string };
}

const path = matching(/^\//, "use a path that starts with a slash, such as '/validate'");
const admissionFields: Fields = {
  ...passedOn(settingKeys),
  path,
  kinds: someOf(filledText),
  operations: someOf(oneOf('CREATE', 'UPDATE', 'DELETE')),
  rules: someOf(fragment),
  name: named(dnsSubdomain),
  sideEffects: oneOf('None', 'NoneOnDryRun'),
};

export const checkWebhooksShape = objectOf({
  validating: listOf(objectOf(admissionFields, 'path')),
  mutating: listOf(objectOf({ ...admissionFields, reinvocationPolicy: oneOf('Never', 'IfNeeded') }, 'path')),
  conversion: orFlag(objectOf({ path, kinds: someOf(filledText) })),
  port: wholeNumber(1, 65535),
  certificateDirectory: matching(/^\/./, "use an absolute path, such as '/certs'"),
  issuerRef: objectOf({ name: named(dnsSubdomain), kind: filledText, group: filledText }, 'name'),
});

/** The install that serves the webhooks. */
export interface Operator {
  readonly name: string;
  readonly namespace: string;
  readonly watchNamespaces: 'all' | readonly string[];
}

type Crds = readonly CustomResourceDefinition[];

const ofKinds = (crds: Crds, kinds: readonly string[]): Crds =>
  crds.filter(({ spec }) => kinds.includes(spec.names.kind));

/** The bundle's CRDs whose resources a webhook sees. */
export function admittedBy({ kinds, rules }: AdmissionWebhook, crds: Crds): Crds {
  if (kinds) return ofKinds(crds, kinds);
  return rules ? [] : crds;
}

export function convertedBy({ conversion = false }: OperatorWebhooks, crds: Crds): Crds {
  if (conversion === false) return [];
  const { kinds } = conversion === true ? {} : conversion;
  return kinds ? ofKinds(crds, kinds) : crds.filter(({ spec }) => spec.versions.length > 1);
}

/** Whether the server would ask the webhook before it makes the pod that is to serve it. */
function blocksOwnPod(webhook: AdmissionWebhook, watchesOwnNamespace: boolean): boolean {
  const { failurePolicy, namespaceSelector, objectSelector, matchConditions, rules = [] } = webhook;
  const isNarrowed = [namespaceSelector, objectSelector, matchConditions].some(
    (filter) => Object.keys(filter ?? {}).length > 0,
  );
  if (failurePolicy === 'Ignore' || isNarrowed || !(watchesOwnNamespace || namespaceSelector)) return false;
  return rules.some(
    ({ apiGroups, resources, operations, scope }) =>
      scope !== 'Cluster' &&
      covers(operations, 'CREATE') &&
      ((covers(apiGroups, '') && covers(resources, 'pods', '*/*')) ||
        (covers(apiGroups, 'apps') && covers(resources, 'replicasets', '*/*'))),
  );
}

function checkAdmission(at: Problem['path'], webhook: AdmissionWebhook, crds: Crds, watchesOwn: boolean): Problem[] {
  const problems = checkKinds([...at, 'kinds'], webhook.kinds, crds);
  if (!webhook.kinds && !webhook.rules && crds.length === 0)
    problems.push({ path: at, message: 'the bundle has no kinds for it to see; give it rules' });
  if (webhook.operations && webhook.rules && !webhook.kinds)
    problems.push({ path: [...at, 'operations'], message: 'each rule has its own; remove this, or add kinds' });
  if (blocksOwnPod(webhook, watchesOwn)) {
    const message =
      "the operator's own pod could not be made while no pod answers; leave it out with a namespaceSelector or an objectSelector, or set failurePolicy: 'Ignore'";
    problems.push({ path: [...at, 'rules'], message });
  }
  return problems;
}

/** What is wrong with webhooks of a sound shape, given the bundle's CRDs. */
export function checkWebhooks(webhooks: OperatorWebhooks, crds: Crds, operator: Operator): Problem[] {
  const { conversion, validating = [], mutating = [] } = webhooks;
  if (validating.length + mutating.length === 0 && !conversion)
    return [{ path: ['webhooks'], message: 'it names no webhook; give validating, mutating or conversion' }];
  const watchesOwnNamespace =
    operator.watchNamespaces === 'all' || operator.watchNamespaces.includes(operator.namespace);
  const kinds = typeof conversion === 'object' ? conversion.kinds : undefined;
  const problems = [
    ...Object.entries({ validating, mutating }).flatMap(([type, list]) =>
      list.flatMap((webhook, index) => checkAdmission(['webhooks', type, index], webhook, crds, watchesOwnNamespace)),
    ),
    ...checkKinds(['webhooks', 'conversion', 'kinds'], kinds, crds),
  ];
  if (conversion && !kinds && convertedBy(webhooks, crds).length === 0) {
    const message = 'no kind of the bundle has several versions; give crds a whole CRD that lists them';
    problems.push({ path: ['webhooks', 'conversion'], message });
  }
  return problems;
}
