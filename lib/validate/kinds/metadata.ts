import { dnsLabel, dnsSubdomain, type NameFormat, qualifiedName } from '../../kubernetes/names';
import { groupKindOf, groupOf, type KubernetesObject } from '../../kubernetes/object';
import { isBuiltInNamespaced } from '../../kubernetes/scope';
import type { ObjectMeta } from '../../kubernetes/types';
import type { Reporter } from '../report';
import { forbidden, matches, notNegative, requireAll, required } from './expect';
import { Field } from './field';
import { asPrefix, pathSegment, serviceNameFormat, trustBundleName } from './formats';
import { checkAnnotations, checkLabels } from './labels';

/** Kinds whose names are not DNS subdomains. */
const nameFormats = new Map<string, NameFormat>([
  ['/Event', pathSegment],
  ['/Namespace', dnsLabel],
  ['apiregistration.k8s.io/APIService', pathSegment],
  ['apps/StatefulSet', dnsLabel],
  ['certificates.k8s.io/CertificateSigningRequest', pathSegment],
  ['certificates.k8s.io/ClusterTrustBundle', trustBundleName],
  ['networking.k8s.io/IPAddress', pathSegment],
  ['policy/PodDisruptionBudget', pathSegment],
  ['rbac.authorization.k8s.io/ClusterRole', pathSegment],
  ['rbac.authorization.k8s.io/ClusterRoleBinding', pathSegment],
  ['rbac.authorization.k8s.io/Role', pathSegment],
  ['rbac.authorization.k8s.io/RoleBinding', pathSegment],
]);

const kindsWithFixedNames = [
  'apiextensions.k8s.io/CustomResourceDefinition',
  'apiregistration.k8s.io/APIService',
  'networking.k8s.io/IPAddress',
];

/** Built-in groups that, like custom resources, take a finalizer without a domain. */
const groupsWithFreeFinalizers = [
  'admissionregistration.k8s.io',
  'apiextensions.k8s.io',
  'apiregistration.k8s.io',
  'coordination.k8s.io',
  'node.k8s.io',
  'policy',
];

/** The built-in kinds that keep a `generation` as it is given. The server sets that of the others. */
const keepsGeneration =
  /^\/(?!Pod|Replication)|^(apiregistration|certificates|coordination|events|node|rbac|storage)\.|\/(ControllerRevision|IPAddress|ServiceCIDR|ResourceClaim)/;

/** The rules for the metadata of any object, custom resources too. */
export function checkMetadata(object: KubernetesObject, reporter: Reporter): void {
  const metadata = Field.root(object, reporter).get('metadata');
  const { generateName, namespace, finalizers, generation } = metadata.value ?? {};
  const groupKind = groupKindOf(object);
  const format = groupKind === '/Service' ? serviceNameFormat(metadata) : (nameFormats.get(groupKind) ?? dnsSubdomain);
  const fix = generateName ? 'set name; generateName works with kubectl create, but not with apply' : undefined;
  matches(required(metadata.get('name'), fix), format);
  // Dots alone may start a name, except in RBAC.
  const mayBeDots = format === pathSegment && !groupKind.startsWith('rbac.');
  if (generateName && !(mayBeDots && /^\.+$/.test(generateName)))
    matches(metadata.get('generateName'), asPrefix(format));
  if (generateName && kindsWithFixedNames.includes(groupKind) && generateName !== metadata.value?.name) {
    forbidden(metadata.get('generateName'), 'in a kind whose name follows from what it describes');
  }
  // The server clears the namespace of an object that cannot have one.
  if (namespace && !dnsLabel.test(namespace) && isBuiltInNamespaced(object) !== false) {
    matches(metadata.get('namespace'), dnsLabel);
  }
  const labels = metadata.get('labels');
  // The server overwrites this label with the Namespace's name.
  checkLabels(
    groupKind === '/Namespace' ? labels.holding({ ...labels.value, 'kubernetes.io/metadata.name': '' }) : labels,
  );
  checkAnnotations(metadata.get('annotations'));
  checkOwners(metadata);
  const isBuiltIn = (): boolean => isBuiltInNamespaced(object) !== undefined;
  if (finalizers) {
    const isFree = groupKind === '/Event' || groupsWithFreeFinalizers.includes(groupOf(object.apiVersion));
    checkFinalizers(metadata, isBuiltIn() && !isFree);
  }
  const isOldAutoscaler = groupKind.startsWith('autoscaling/') && !metadata.since(37);
  if (generation && isBuiltIn() && (keepsGeneration.test(groupKind) || isOldAutoscaler))
    notNegative(metadata, 'generation');
  checkServerFields(metadata);
}

function checkServerFields(metadata: Field<ObjectMeta>): void {
  for (const field of [metadata.filled('uid'), metadata.filled('resourceVersion')]) {
    if (field.value === undefined) continue;
    if (field.key === 'uid' || (/^\d+$/.test(field.value) && BigInt(field.value) < 2n ** 64n)) {
      field.warn('server-field', 'ties the manifest to one stored object, and fails against any other', 'remove it');
    } else field.refuse('invalid-value', 'not a version that a server gave', 'remove it');
  }
}

function checkOwners(metadata: Field<ObjectMeta>): void {
  let hasController = false;
  for (const owner of metadata.items('ownerReferences')) {
    const { apiVersion, kind, controller } = owner.value ?? {};
    requireAll(owner, 'apiVersion', 'kind', 'name', 'uid');
    if (apiVersion && !/^([^/]*\/)?[^/]+$/.test(apiVersion)) {
      owner.get('apiVersion').refuse('invalid-value', 'not an API version', 'use one such as v1 or apps/v1');
    }
    if (apiVersion === 'v1' && kind === 'Event')
      owner.refuse('invalid-value', 'an Event cannot own objects', 'remove this owner');
    if (controller && hasController) {
      owner.get('controller').refuse('conflicting-fields', 'an earlier owner is the controller', 'mark only one');
    }
    hasController ||= controller === true;
  }
}

export function checkFinalizers(metadata: Field<Pick<ObjectMeta, 'finalizers'>>, needsDomain = true): void {
  for (const finalizer of metadata.items('finalizers')) {
    const name = finalizer.value ?? '';
    if (!qualifiedName.test(name)) matches(finalizer, qualifiedName);
    else if (needsDomain && !name.includes('/') && !['kubernetes', 'orphan', 'foregroundDeletion'].includes(name)) {
      finalizer.refuse('invalid-name', 'a finalizer of your own needs a domain', `use one such as example.com/${name}`);
    }
  }
  const names = metadata.value?.finalizers;
  if (names?.includes('orphan') && names.includes('foregroundDeletion')) {
    metadata
      .get('finalizers')
      .refuse('conflicting-fields', 'orphan and foregroundDeletion exclude each other', 'keep one of them');
  }
}
