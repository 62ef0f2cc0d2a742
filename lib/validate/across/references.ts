import { append } from '../../kubernetes/json';
import { groupOf } from '../../kubernetes/object';
import type { Container, HorizontalPodAutoscaler, KeyToPath, RoleBinding, Volume } from '../../kubernetes/types';
import type { Field } from '../kinds/field';
import { containersOf, type Entry, fieldsBelow, type Inventory, textAt, type Workload } from './inventory';

/** One object naming another. */
export interface Reference {
  /** The field with the name. */
  readonly field: Field;
  readonly groupKind: string;
  /** Empty for a kind with no namespaces, too. */
  readonly namespace: string;
  readonly name: string;
  /** The name of the object that refers, where it is the custom to give both the same. */
  readonly namesake?: string;
  /** Nothing fails if the object or its key is missing. */
  readonly isOptional?: boolean;
  /** Keys that a Secret or ConfigMap must have, each at the field that asks for it. */
  readonly keys?: readonly Field<string>[];
  /** The types that a Secret may have. */
  readonly types?: readonly string[];
  /** A port that a Service must have, by name or number. */
  readonly port?: Field<string | number>;
}

type Details = Partial<Pick<Reference, 'namespace' | 'namesake' | 'isOptional' | 'keys' | 'types' | 'port'>>;
type Add = (field: Field, groupKind: string, details?: Details) => void;

export const rbacGroup = 'rbac.authorization.k8s.io';

const pullSecretTypes = ['kubernetes.io/dockerconfigjson', 'kubernetes.io/dockercfg'];

const keysOf = (source: Field<{ readonly items?: readonly KeyToPath[] }>): Field<string>[] =>
  source.items('items').map((item) => item.get('key'));

function addSource(
  source: Field<{ readonly name?: string; readonly optional?: boolean }>,
  groupKind: '/Secret' | '/ConfigMap',
  add: Add,
  keys?: readonly Field<string>[],
): void {
  add(source.get('name'), groupKind, { isOptional: source.value?.optional, keys });
}

function addEnvironment(container: Field<Container>, add: Add): void {
  for (const source of container.items('env').map((variable) => variable.get('valueFrom'))) {
    if (!source.value) continue;
    source.with('secretKeyRef', (ref) => addSource(ref, '/Secret', add, [ref.get('key')]));
    source.with('configMapKeyRef', (ref) => addSource(ref, '/ConfigMap', add, [ref.get('key')]));
  }
  for (const source of container.items('envFrom')) {
    source.with('secretRef', (ref) => addSource(ref, '/Secret', add));
    source.with('configMapRef', (ref) => addSource(ref, '/ConfigMap', add));
  }
}

function addVolume(volume: Field<Volume>, subPaths: readonly Field<string>[], add: Add): void {
  // Without items each key is a file, and a subPath that names none is mounted as an empty folder.
  const wanted = (source: Parameters<typeof keysOf>[0]): readonly Field<string>[] =>
    source.value?.items?.length ? keysOf(source) : subPaths;
  volume.with('secret', (ref) =>
    add(ref.get('secretName'), '/Secret', { isOptional: ref.value?.optional, keys: wanted(ref) }),
  );
  volume.with('configMap', (ref) => addSource(ref, '/ConfigMap', add, wanted(ref)));
  volume.with('persistentVolumeClaim', (ref) => add(ref.get('claimName'), '/PersistentVolumeClaim'));
  for (const source of volume.get('projected').items('sources')) {
    source.with('secret', (ref) => addSource(ref, '/Secret', add, keysOf(ref)));
    source.with('configMap', (ref) => addSource(ref, '/ConfigMap', add, keysOf(ref)));
  }
}

function addPod(inventory: Inventory, workload: Workload, add: Add): void {
  const spec = inventory.podSpecOf(workload);
  const containers = containersOf(spec);
  add(spec.get('serviceAccountName'), '/ServiceAccount');
  add(spec.get('priorityClassName'), 'scheduling.k8s.io/PriorityClass', { namespace: '' });
  for (const secret of spec.items('imagePullSecrets')) add(secret.get('name'), '/Secret', { types: pullSecretTypes });
  for (const container of containers) addEnvironment(container, add);
  const subPaths = new Map<string | undefined, Field<string>[]>();
  for (const mount of containers.flatMap((container) => container.items('volumeMounts'))) {
    if (/^[\w-][\w.-]*$/.test(mount.value?.subPath ?? '')) append(subPaths, mount.value?.name, mount.get('subPath'));
  }
  for (const volume of spec.items('volumes')) addVolume(volume, subPaths.get(volume.value?.name) ?? [], add);
}

function addBinding(binding: Field<RoleBinding>, add: Add): void {
  const role = binding.get('roleRef');
  add(role.get('name'), `${rbacGroup}/${role.value?.kind}`, role.value?.kind === 'Role' ? {} : { namespace: '' });
  for (const subject of binding.items('subjects')) {
    const { kind, namespace } = subject.value ?? {};
    if (kind === 'ServiceAccount') add(subject.get('name'), '/ServiceAccount', namespace ? { namespace } : {});
  }
}

function portAt(service: Field, path: string): Field<string | number> | undefined {
  const [port] = fieldsBelow(service, path);
  return ['string', 'number'].includes(typeof port?.value) && port?.value
    ? (port as Field<string | number>)
    : undefined;
}

function addService(service: Field, port: Field<string | number> | undefined, add: Add): void {
  const namespace = textAt(service, 'namespace');
  for (const name of fieldsBelow(service, 'name')) add(name, '/Service', { port, ...(namespace && { namespace }) });
}

type Finder = (at: (path: string) => Field[], add: Add) => void;

/** The API server calls these on port 443 unless told otherwise. */
const calledAt =
  (path: string): Finder =>
  (at, add) => {
    for (const service of at(path))
      addService(service, portAt(service, 'port') ?? service.below(['port']).holding(443), add);
  };

const namedAt =
  (path: string, groupKind: string, details?: Details): Finder =>
  (at, add) => {
    for (const name of at(path)) add(name, groupKind, details);
  };

const inIngress: Finder = (at, add) => {
  for (const service of [...at('spec.defaultBackend.service'), ...at('spec.rules.*.http.paths.*.backend.service')]) {
    const port = portAt(service, 'port.name') ?? portAt(service, 'port.number');
    addService(service, port && service.below(['port']).holding(port.value), add);
  }
  for (const name of at('spec.tls.*.secretName')) {
    add(name, '/Secret', { keys: ['tls.crt', 'tls.key'].map((key) => name.holding(key)) });
  }
};

const inRoute: Finder = (at, add) => {
  for (const backend of at('spec.rules.*.backendRefs.*')) {
    const isService = (textAt(backend, 'kind') ?? 'Service') === 'Service' && !textAt(backend, 'group');
    if (isService) addService(backend, portAt(backend, 'port'), add);
  }
};

/** A reference with a name, and with a kind and a group or an apiVersion that have defaults. */
const typedAt =
  (path: string, usualGroup: string, usualKind: string): Finder =>
  (at, add) => {
    for (const reference of at(path)) {
      const apiVersion = textAt(reference, 'apiVersion');
      const group = textAt(reference, 'group') ?? (apiVersion === undefined ? usualGroup : groupOf(apiVersion));
      const kind = textAt(reference, 'kind') ?? usualKind;
      for (const name of fieldsBelow(reference, 'name'))
        add(name, `${group}/${kind}`, kind === 'ClusterIssuer' ? { namespace: '' } : {});
    }
  };

const admission = 'admissionregistration.k8s.io';

const finders = new Map<string, Finder>([
  ['networking.k8s.io/Ingress', inIngress],
  ['apps/StatefulSet', namedAt('spec.serviceName', '/Service')],
  ['/PersistentVolumeClaim', namedAt('spec.volumeName', '/PersistentVolume', { namespace: '' })],
  [`${admission}/ValidatingWebhookConfiguration`, calledAt('webhooks.*.clientConfig.service')],
  [`${admission}/MutatingWebhookConfiguration`, calledAt('webhooks.*.clientConfig.service')],
  [
    `${admission}/ValidatingAdmissionPolicyBinding`,
    namedAt('spec.policyName', `${admission}/ValidatingAdmissionPolicy`, { namespace: '' }),
  ],
  ['apiextensions.k8s.io/CustomResourceDefinition', calledAt('spec.conversion.webhook.clientConfig.service')],
  ['cert-manager.io/Certificate', typedAt('spec.issuerRef', 'cert-manager.io', 'Issuer')],
  ['keda.sh/ScaledObject', typedAt('spec.scaleTargetRef', 'apps', 'Deployment')],
  ['apiregistration.k8s.io/APIService', calledAt('spec.service')],
  ...['HTTP', 'GRPC', 'TCP', 'TLS', 'UDP'].map(
    (protocol) => [`gateway.networking.k8s.io/${protocol}Route`, inRoute] as const,
  ),
]);

export function scaledKindOf({ spec }: HorizontalPodAutoscaler): string {
  return `${groupOf(spec?.scaleTargetRef?.apiVersion ?? '')}/${spec?.scaleTargetRef?.kind}`;
}

/** Every name by which one of the objects means another. They come object by object, since a fleet has very many. */
export function* referencesIn(inventory: Inventory): Generator<Reference[]> {
  function from({ namespace }: Entry<unknown>, find: (add: Add) => void): Reference[] {
    const references: Reference[] = [];
    find((field, groupKind, details) => {
      const name = field.value;
      if (typeof name === 'string' && name !== '') references.push({ field, groupKind, namespace, name, ...details });
    });
    return references;
  }
  for (const workload of inventory.workloads) yield from(workload, (add) => addPod(inventory, workload, add));
  for (const kind of ['RoleBinding', 'ClusterRoleBinding']) {
    for (const entry of inventory.ofKind<RoleBinding>(`${rbacGroup}/${kind}`))
      yield from(entry, (add) => addBinding(inventory.fieldOf(entry), add));
  }
  for (const entry of inventory.ofKind<HorizontalPodAutoscaler>('autoscaling/HorizontalPodAutoscaler')) {
    const name = inventory.fieldOf(entry).get('spec').get('scaleTargetRef').get('name');
    yield from(entry, (add) => add(name, scaledKindOf(entry.object), { namesake: entry.name }));
  }
  for (const [groupKind, find] of finders) {
    for (const entry of inventory.ofKind(groupKind))
      yield from(entry, (add) => find((path) => inventory.fieldsAt(entry, path), add));
  }
}
