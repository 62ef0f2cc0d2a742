import type { CoreTypeName } from '../../../bundle/core-types';
import { buildCrd, type CrdDefinition } from '../../../bundle/crd-definition';
import { Field, type FieldOptions } from '../../../bundle/crd-field';
import type { CustomResourceDefinition, PrinterColumn } from '../../../kubernetes/crd';
import type { Health } from '../../../plan/health-check';
import { type Fields, flag, text, textMap, texts } from '../../../store/crd-fields';
import { persistenceRules, schedulingRules } from './crd-rules';
import { release } from './facts';

// `Failed` is left out: the operator shows that state for any error of one pass, and then tries again.
export const clusterHealth: Health = { ready: [{ condition: 'Ready' }, { field: 'status.state', equals: 'Ready' }] };

const core = (type: CoreTypeName, options?: FieldOptions): Field =>
  Field.core(type, { kubernetesVersion: '1.34', ...options });
const keyedBy = (key: string): FieldOptions => ({
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': [key],
});

function exporter(options?: FieldOptions): Field {
  return Field.object(
    {
      enabled: flag('Runs the exporter. It is off if this is left out while another field here is set.'),
      image: text("The exporter's image."),
      args: texts("The exporter's arguments."),
      resources: core('ResourceRequirements'),
      securityContext: core('SecurityContext'),
    },
    { description: 'A Prometheus exporter beside each server.', ...options },
  );
}

/** The fields in which releases differ. */
export interface ReleaseFields {
  /** Those of `tls`, in both kinds. */
  readonly tls: Fields;
  /** Those by which a node finds its config. */
  readonly nodeConfig: Fields;
}

export function certificateFields(): { certificate: Field } {
  const secretName = text('Holds ca.crt, tls.crt and tls.key.', { required: true, minLength: 1, maxLength: 253 });
  return { certificate: Field.object({ secretName }, { required: true }) };
}

export function nodeConfigFields(): Fields {
  return {
    serverConfigMapName: text('Holds valkey.conf and the probe scripts.'),
    serverConfigHash: text('Changes when the config needs a restart.'),
  };
}

const tls = (fields: ReleaseFields): Field =>
  Field.object(fields.tls, { description: 'TLS for clients, replication and the cluster bus.' });

/** What a cluster hands down to its nodes unchanged. */
function podFields(): Fields {
  return {
    image: text('Valkey 9.0 or later.'),
    imagePullSecrets: Field.list(core('LocalObjectReference')),
    resources: core('ResourceRequirements', { description: 'Of the server container.' }),
    config: textMap('Lines of valkey.conf, written without quotes.'),
    containers: Field.list(core('Container'), {
      description: 'Patches of server and metrics-exporter. Other names add containers.',
    }),
    podSecurityContext: core('PodSecurityContext'),
    terminationGracePeriodSeconds: Field.integer({ format: 'int64', minimum: 1 }),
    persistence: Field.object(
      {
        size: Field.quantity({ required: true }),
        storageClassName: Field.string(),
        reclaimPolicy: text('What happens to the claim of a removed node.', {
          enum: ['Retain', 'Delete'],
          default: 'Retain',
        }),
      },
      { description: 'One claim for each node, mounted at /data.' },
    ),
    workloadType: text('What runs each pod.', {
      enum: ['StatefulSet', 'Deployment'],
      default: 'StatefulSet',
      'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'the kind of workload cannot change' }],
    }),
  };
}

function placementFields(): Fields {
  return {
    affinity: core('Affinity'),
    nodeSelector: textMap('Labels that a node must have.'),
    priorityClassName: Field.string(),
    tolerations: Field.list(core('Toleration')),
    topologySpreadConstraints: Field.list(core('TopologySpreadConstraint')),
  };
}

function scheduling(): Field {
  const group = (description: string): Field =>
    Field.object({ mode: Field.string({ enum: ['Disabled', 'Preferred', 'Required'] }) }, { description });
  const spread = Field.object({
    shard: group("Keeps a shard's members apart."),
    primaries: group('Keeps the first members of the shards apart.'),
    pods: group('Keeps all pods apart.'),
  });
  const zone = Field.string({ minLength: 1, maxLength: 63, pattern: '^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$' });
  const pinning = Field.object(
    { zones: Field.list(zone, { required: true, minItems: 1, maxItems: 32, 'x-kubernetes-list-type': 'atomic' }) },
    {
      description: 'Gives each pod a fixed zone, in turn.',
      'x-kubernetes-validations': [
        { rule: 'self.zones.all(z, self.zones.exists_one(y, y == z))', message: 'name each zone once' },
      ],
    },
  );
  return Field.object(
    { ...placementFields(), node: Field.object({ spread }), zone: Field.object({ spread, pinning }) },
    { description: 'Where the pods run.' },
  );
}

function user(): Field {
  return Field.object({
    name: Field.string({
      required: true,
      'x-kubernetes-validations': [
        { rule: "!self.startsWith('_')", message: "names with a leading underscore are the operator's own" },
      ],
    }),
    enabled: flag('The user can log in.', { default: true }),
    nopass: flag('Any password works.', { default: false }),
    resetpass: flag('No password works.', { default: false }),
    passwordSecret: Field.object({
      name: text('By default <cluster>-users.'),
      keys: texts("Each holds a password. By default the user's name."),
    }),
    commands: Field.object({ allow: texts('Commands and @categories.'), deny: texts('Taken away after allow.') }),
    keys: Field.object(
      {
        readWrite: Field.list(Field.string()),
        readOnly: Field.list(Field.string()),
        writeOnly: Field.list(Field.string()),
      },
      { description: 'Patterns of keys.' },
    ),
    channels: Field.object({ patterns: texts('Patterns of Pub/Sub channels.') }),
    permissions: text('ACL rules that follow all others.'),
  });
}

const age: PrinterColumn = { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' };

function clusterDefinition(fields: ReleaseFields): CrdDefinition {
  const spec = {
    shards: Field.integer({ description: 'The number of primaries.', required: true, format: 'int32', minimum: 1 }),
    replicas: Field.integer({ description: 'Replicas of each shard.', format: 'int32', minimum: 0 }),
    ...podFields(),
    exporter: exporter({ default: { enabled: true } }),
    networking: Field.object({ tls: tls(fields) }),
    scheduling: scheduling(),
    users: Field.list(user(), {
      description: 'ACL users. Unless default is among them, it is open.',
      ...keyedBy('name'),
    }),
    podDisruptionBudget: Field.object({
      mode: text('Cluster lets one pod be evicted at a time.', { enum: ['Cluster', 'Disabled'], default: 'Cluster' }),
    }),
  };
  const status = {
    state: Field.string({
      enum: ['Initializing', 'Reconciling', 'Ready', 'Degraded', 'Failed'],
      default: 'Initializing',
    }),
    reason: Field.string(),
    message: Field.string(),
    shards: Field.integer({ format: 'int32', default: 0 }),
    readyShards: Field.integer({ format: 'int32', default: 0 }),
    conditions: Field.list(core('Condition'), keyedBy('type')),
  };
  return {
    group: release.group,
    version: 'v1alpha1',
    kind: 'ValkeyCluster',
    description: 'A sharded Valkey.',
    spec: Field.object(spec, {
      required: true,
      'x-kubernetes-validations': [...persistenceRules(), ...schedulingRules()],
    }),
    status: Field.object(status, { default: { readyShards: 0, state: 'Initializing' } }),
    columns: [
      { name: 'State', type: 'string', jsonPath: '.status.state' },
      { name: 'Reason', type: 'string', jsonPath: '.status.reason' },
      { name: 'ReadyShards', type: 'integer', jsonPath: '.status.readyShards', priority: 1 },
      age,
    ],
    health: clusterHealth,
  };
}

function nodeDefinition(fields: ReleaseFields): CrdDefinition {
  const spec = {
    ...podFields(),
    ...placementFields(),
    exporter: exporter(),
    tls: tls(fields),
    ...fields.nodeConfig,
    usersACLSecretName: text('Holds users.acl.'),
    workloadRevision: text('The pod template that this node may roll to.'),
  };
  const status = {
    ready: Field.boolean(),
    role: Field.string(),
    podName: Field.string(),
    podIP: Field.string(),
    observedGeneration: Field.integer({ format: 'int64' }),
    conditions: Field.list(core('Condition'), keyedBy('type')),
  };
  return {
    group: release.group,
    version: 'v1alpha1',
    kind: 'ValkeyNode',
    description: 'One server of a ValkeyCluster. The operator makes these.',
    spec: Field.object(spec, { required: true, 'x-kubernetes-validations': persistenceRules() }),
    status: Field.object(status),
    columns: [
      { name: 'Ready', type: 'boolean', jsonPath: '.status.ready' },
      { name: 'Role', type: 'string', jsonPath: '.status.role' },
      { name: 'Pod', type: 'string', jsonPath: '.status.podName' },
      { name: 'IP', type: 'string', jsonPath: '.status.podIP', priority: 1 },
      age,
    ],
  };
}

function buildNodeCrd(fields: ReleaseFields): CustomResourceDefinition {
  const crd = buildCrd(nodeDefinition(fields));
  // Every object has metadata, but this kind's schema says so.
  const versions = crd.spec.versions.map((version) => ({
    ...version,
    schema: { openAPIV3Schema: { ...version.schema?.openAPIV3Schema, required: ['metadata', 'spec'] } },
  }));
  return { ...crd, spec: { ...crd.spec, versions } };
}

/** Gives the two CRDs of a release, which are built on first use. */
export function crdsWith(fields: () => ReleaseFields): (kind?: string) => readonly CustomResourceDefinition[] {
  let cluster: CustomResourceDefinition | undefined;
  let node: CustomResourceDefinition | undefined;
  return (kind) => {
    cluster ??= buildCrd(clusterDefinition(fields()));
    return kind === 'ValkeyCluster' ? [cluster] : [cluster, (node ??= buildNodeCrd(fields()))];
  };
}
