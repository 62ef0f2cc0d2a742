import type { CoreTypeName } from '../../bundle/core-types';
import { Field, type FieldOptions } from '../../bundle/crd-field';
import type { Schema } from '../../kubernetes/schema';
import { count, type Fields, flag, text, textMap, texts } from '../../store/crd-fields';

// The parts that the four CRDs share.

/** Its CRDs leave an embedded object's metadata without fields. */
function asOperatorHasIt(schema: Schema, type: string): Schema {
  return type === 'meta.v1.ObjectMeta' ? { type: 'object' } : schema;
}

export const core = (type: CoreTypeName, options?: FieldOptions): Field =>
  Field.core(type, { kubernetesVersion: '1.29', adjust: asOperatorHasIt, ...options });
const coreList = (type: CoreTypeName): Field => Field.list(core(type));

/** What every container that the operator makes can be given. */
function imageFields(): Fields {
  return {
    image: Field.string({ required: true }),
    imagePullPolicy: Field.string(),
    resources: core('ResourceRequirements'),
  };
}

function helperContainerFields(): Fields {
  return { ...imageFields(), env: coreList('EnvVar'), securityContext: core('SecurityContext') };
}

function service(): Field {
  const types = ['LoadBalancer', 'NodePort', 'ClusterIP'];
  const includeBusPort = flag("Also exposes a cluster's bus port.");
  const extra = (description: string): Field =>
    Field.object(
      {
        enabled: Field.boolean({ default: true }),
        type: Field.string({ enum: types, default: 'ClusterIP' }),
        additionalAnnotations: Field.map(Field.string()),
        includeBusPort,
      },
      { description },
    );
  return Field.object({
    serviceType: text('The type of the additional Service.', { enum: types }),
    annotations: textMap('For the additional Service.'),
    includeBusPort,
    headless: extra('The Service that names the pods.'),
    additional: extra('The Service for clients outside the cluster.'),
  });
}

export function kubernetesConfigFields(): Fields {
  return {
    ...imageFields(),
    imagePullSecrets: coreList('LocalObjectReference'),
    redisSecret: Field.object({ name: Field.string(), key: Field.string() }, { description: 'Holds the password.' }),
    updateStrategy: core('apps.v1.StatefulSetUpdateStrategy'),
    persistentVolumeClaimRetentionPolicy: core('apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy'),
    minReadySeconds: count('How long a pod must be ready before the next one rolls.'),
    ignoreAnnotations: texts('Annotations of this resource that are not copied to its pods.'),
    service: service(),
  };
}

/** The fields of every kind. */
export function commonFields(): Fields {
  return {
    kubernetesConfig: Field.object(kubernetesConfigFields(), { required: true }),
    TLS: Field.object(
      {
        secret: core('SecretVolumeSource', { required: true }),
        ca: text("The Secret's key for the certificate authority."),
        cert: text("The Secret's key for the certificate, by default tls.crt."),
        key: text("The Secret's key for the private key, by default tls.key."),
      },
      { description: 'Serves TLS instead of plain TCP.' },
    ),
    env: coreList('EnvVar'),
    hostPort: Field.integer({ description: "Also exposes the server on this port of the pod's node." }),
    podSecurityContext: core('PodSecurityContext'),
    priorityClassName: Field.string(),
    serviceAccountName: Field.string(),
    redisExporter: Field.object(
      { enabled: Field.boolean(), port: Field.integer({ default: 9121 }), ...helperContainerFields() },
      { description: 'A Prometheus exporter beside each server.' },
    ),
    initContainer: Field.object(
      {
        enabled: Field.boolean(),
        command: Field.list(Field.string()),
        args: Field.list(Field.string()),
        ...helperContainerFields(),
      },
      { description: 'Runs before the server, with its data volume.' },
    ),
    sidecars: Field.list(
      Field.object({
        name: Field.string({ required: true }),
        command: Field.list(Field.string()),
        ports: coreList('ContainerPort'),
        mountPath: coreList('VolumeMount'),
        ...helperContainerFields(),
      }),
      { description: 'Further containers in each pod.' },
    ),
  };
}

/** What each StatefulSet has for itself. */
export function podFields(): Fields {
  return {
    affinity: core('Affinity'),
    nodeSelector: textMap('Labels that a node must have.'),
    tolerations: coreList('Toleration'),
    securityContext: core('SecurityContext'),
    terminationGracePeriodSeconds: Field.integer({ format: 'int64' }),
  };
}

export function spreadFields(): Fields {
  return { topologySpreadConstraints: coreList('TopologySpreadConstraint') };
}

export function probeFields(): Fields {
  const probe = core('Probe', { description: 'Without a handler it sends PING.' });
  return { readinessProbe: probe, livenessProbe: probe };
}

export function pdb(): Field {
  return Field.object(
    {
      enabled: Field.boolean(),
      minAvailable: count('By default a majority.'),
      maxUnavailable: count('Wins if both are set.'),
    },
    { description: 'A PodDisruptionBudget.' },
  );
}

export function podManagementPolicy(): Field {
  return text('Takes effect only when the StatefulSet is made.', { enum: ['OrderedReady', 'Parallel'] });
}

export function redisConfig(): Field {
  return Field.object({
    additionalRedisConfig: text('A ConfigMap with the key redis-additional.conf.'),
    dynamicConfig: texts('Settings for CONFIG SET, each a name and a value.'),
    maxMemoryPercentOfLimit: Field.integer({
      description: "Sets maxmemory from the container's memory limit.",
      minimum: 1,
      maximum: 100,
    }),
  });
}

export function volumeMount(): Field {
  return Field.object(
    { volume: coreList('Volume'), mountPath: coreList('VolumeMount') },
    { description: 'Further volumes, and where the server, the exporter and the init container mount them.' },
  );
}

/** The fields of the kinds that hold data. */
export function dataFields(moreStorage: Fields = {}): Fields {
  return {
    acl: Field.object(
      { secret: core('SecretVolumeSource'), persistentVolumeClaim: Field.string() },
      { description: 'Where the file user.acl comes from. Set only one.' },
    ),
    redisConfig: redisConfig(),
    storage: Field.object({
      keepAfterDelete: flag('Leaves the claims when this resource is deleted.'),
      volumeClaimTemplate: core('PersistentVolumeClaim', { description: 'Mounted at /data.' }),
      volumeMount: volumeMount(),
      ...moreStorage,
    }),
  };
}

export function sentinelSettings(): Fields {
  return {
    additionalSentinelConfig: text('A ConfigMap with the key redis-sentinel-additional.conf.'),
    quorum: text('How many sentinels must agree that the leader is down.', { default: '2' }),
    parallelSyncs: text('How many followers sync at once after a failover.', { default: '1' }),
    failoverTimeout: text('In milliseconds.', { default: '10000' }),
    downAfterMilliseconds: text('How long a server may be silent.', { default: '5000' }),
    resolveHostnames: text('yes or no.', { default: 'no' }),
    announceHostnames: text('yes or no.', { default: 'no' }),
  };
}
