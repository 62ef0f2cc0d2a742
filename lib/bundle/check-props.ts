import type { Construct } from 'constructs';
import { kubernetesVersionOf, namespaceOf } from '../compile/target';
import { isRecord } from '../kubernetes/json';
import { dnsLabel } from '../kubernetes/names';
import type { Problem } from '../kubernetes/problem';
import { isInVersionRange, parseVersionRange } from '../kubernetes/version-range';
import { podCustomizationKeys } from '../pod/customize';
import { checkProps, isWrong, standInName } from '../props/check-props';
import {
  anything,
  type Check,
  concealed,
  type Fields,
  filledText,
  flag,
  fragment,
  including,
  kubernetesObject,
  listOf,
  mapOf,
  named,
  objectName,
  objectOf,
  oneOf,
  or,
  orFlag,
  passedOn,
  refused,
  satisfying,
  wholeNumber,
} from '../props/checks';
import { isField } from './crd-field';
import { authorKeys, type BundleIdentityProps, type OperatorBundleProps, pickProps, workloadKeys } from './props';
import { checkServiceMonitor } from './service-monitor';
import { checkWebhooksShape } from './webhook-props';

const field = concealed(satisfying(isField, 'use Field.object({ … })'));
const shortCrdKeys = [
  'plural',
  'shortNames',
  'categories',
  'scope',
  'description',
  'rules',
  'columns',
  'scale',
  'health',
];

export const shortCrd = objectOf(
  { group: filledText, version: filledText, kind: filledText, spec: field, status: field, ...passedOn(shortCrdKeys) },
  ...['group', 'version', 'kind', 'spec'],
);

const wholeCrd = including(
  { metadata: fragment, spec: including({ names: fragment, versions: listOf(fragment) }, 'names', 'versions') },
  'metadata',
  'spec',
);

const crd: Check = (path, value) => {
  if (!isRecord(value)) return [{ path, message: 'use a CRD, or its short definition' }];
  if (!('apiVersion' in value)) return shortCrd(path, value);
  return wholeCrd(path, value).length === 0
    ? []
    : [{ path, message: 'use a CRD with metadata, spec.names and spec.versions' }];
};

const podPart =
  (fields: Fields): Check =>
  (path, value) =>
    isRecord(value) ? including(fields)(path, value) : [{ path, message: 'use a plain object, written as in YAML' }];

export const watchNamespaces = or('all', (path, value) =>
  Array.isArray(value) && value.length > 0
    ? listOf(named(dnsLabel))(path, value)
    : [{ path, value, message: "use 'all', or a list of at least one namespace" }],
);

export const bundleFields = {
  ...passedOn(podCustomizationKeys),
  name: named(dnsLabel),
  namespace: named(dnsLabel),
  createNamespace: orFlag(objectOf(passedOn(['labels', 'annotations']))),
  install: oneOf('all', 'without-crds', 'only-crds'),
  watchNamespaces,
  userRoles: orFlag(listOf(filledText)),
  replicas: wholeNumber(0),
  serviceAccount: objectName,
  metrics: flag,
  serviceMonitor: checkServiceMonitor,
  description: filledText,
  version: filledText,
  appVersion: filledText,
  maintainers: listOf(objectOf({ name: filledText, email: filledText }, 'name')),
  url: filledText,
  kubernetesVersion: satisfying(
    (range) => parseVersionRange(range as string) !== undefined,
    "use a range of versions, such as '>=1.31'",
  ),
  parameters: mapOf(anything, anything),
  values: mapOf(anything, anything),
  tasks: mapOf(anything, anything),
  plans: mapOf(anything, anything),
  health: listOf(anything),
  container: podPart({ ports: listOf(anything) }),
  pod: podPart({ containers: refused("give the operator's as container, and others as containers") }),
  rules: listOf(anything),
  clusterRules: listOf(anything),
  leaderElection: flag,
  webhooks: checkWebhooksShape,
  crds: listOf(crd),
  samples: listOf(kubernetesObject),
  examples: listOf(kubernetesObject),
} satisfies Fields;

/** The name and namespace for a bundle's objects. Both are sound, whatever the props say. */
export function identityFor(
  scope: Construct,
  id: string,
  props?: BundleIdentityProps,
): { name: string; namespace: string } {
  const sound = (name: string): string => (dnsLabel.test(name) ? name : standInName(name));
  return { name: sound(props?.name ?? id), namespace: sound(namespaceOf(scope, props?.namespace)) };
}

function checkOperator(given: OperatorBundleProps, props: OperatorBundleProps): Problem[] {
  if (given.container === undefined && given.image === undefined) {
    const message = 'the bundle has no operator for this to apply to; give it a container or an image';
    return Object.keys(pickProps(props, [...workloadKeys, ...authorKeys])).map((key) => ({ path: [key], message }));
  }
  const message = 'without leader election the pods would work against each other; use 1';
  return (props.replicas ?? 1) > 1 && !given.leaderElection
    ? [{ path: ['replicas'], value: props.replicas, message }]
    : [];
}

export function checkBundleProps(
  bundle: Construct,
  given: OperatorBundleProps,
): { props: OperatorBundleProps; problems: Problem[] } {
  const { props, problems } = checkProps({ ...given, namespace: namespaceOf(bundle, given.namespace) }, bundleFields);
  for (const problem of given.name === undefined ? bundleFields.name(['name'], bundle.node.id) : []) {
    problems.push({
      ...problem,
      message: `it comes from the construct's id; set the name prop, and ${problem.message}`,
    });
  }
  const [range, target] = [props.kubernetesVersion, kubernetesVersionOf(bundle)];
  if (range !== undefined && !isInVersionRange(target, range)) {
    const message = `the app's target is Kubernetes ${target}, which is outside that range; set the App's kubernetesVersion to a version within it`;
    problems.push({ path: ['kubernetesVersion'], value: range, message });
  }
  problems.push(...checkOperator(given, props));
  // The kinds that these name may be among the CRDs that were left out.
  if (isWrong(problems, 'crds')) return { props: { ...props, userRoles: false, webhooks: undefined }, problems };
  // What is left of wrong webhooks would be blamed for the parts that are gone.
  return { props: isWrong(problems, 'webhooks') ? { ...props, webhooks: undefined } : props, problems };
}
