import type { Field } from './field';

/** The minor version from which each feature gate is on by default; Infinity if it is off in every target. */
const onSince = {
  AtomicWriteVolumeUserFields: Infinity,
  ClusterTrustBundleProjection: 37,
  ContainerRestartRules: 35,
  ContainerStopSignals: Infinity,
  CrossNamespaceVolumeDataSource: Infinity,
  DRAConsumableCapacity: 36,
  DRADerivedAttributes: Infinity,
  DRADeviceBindingConditions: 36,
  DRADeviceCompatibilityGroups: Infinity,
  DRADeviceTaints: 36,
  DRAExtendedResource: 36,
  DRAListTypeAttributes: Infinity,
  DRANodeAllocatableResources: Infinity,
  DRAOptionalNodeOperations: Infinity,
  DRAPartitionableDevices: 36,
  DRAPartitionableDevicesType: Infinity,
  DynamicResourceAllocation: 34,
  EmptyDirVolumeMode: Infinity,
  EnvFiles: 35,
  EvictionRequestAPI: Infinity,
  GRPCContainerProbeTLS: Infinity,
  GenericWorkload: Infinity,
  H2CContainerProbe: Infinity,
  HPAConfigurableTolerance: 35,
  HPAScaleToZero: 37,
  HostnameOverride: 35,
  ImageVolume: 35,
  InPlacePodVerticalScaling: 33,
  InPlacePodVerticalScalingSchedulerPreemption: Infinity,
  JobManagedBy: 32,
  JobSuccessPolicy: 31,
  MatchLabelKeysInPodAffinity: 31,
  MaxUnavailableStatefulSet: 37,
  MutableCSINodeAllocatableCount: 35,
  PodCertificateRequest: 37,
  PodLevelResources: 34,
  PodLifecycleSleepAction: 30,
  ProcMountType: 33,
  RecursiveReadOnlyMounts: 31,
  RelaxedServiceNameValidation: 36,
  RestartAllContainersOnContainerExits: 36,
  SELinuxChangePolicy: 33,
  SELinuxMount: 37,
  ServiceTrafficDistribution: 31,
  StrictIPCIDRValidation: 36,
  SupplementalGroupsPolicy: 33,
  UserNamespacesSupport: 33,
  VolumeAttributesClass: 34,
  VolumeBindMountOptions: Infinity,
  VolumeLimitScaling: 37,
  WorkloadWithJob: Infinity,
} as const;

export type Gate = keyof typeof onSince;

export function isOn(gate: Gate, where: Field): boolean {
  return where.since(onSince[gate]);
}

function remedy(gate: Gate): string {
  const target = onSince[gate] === Infinity ? '' : `target 1.${onSince[gate]} or later, `;
  return `remove it, ${target}or suppress this rule if the cluster turns the gate on`;
}

/** A field that the server drops, unchecked, while its gate is off. The result is then absent. */
export function gated<T>(field: Field<T>, gate: Gate): Field<T> {
  if (field.value === undefined || isOn(gate, field)) return field;
  field.warn('dropped-field', `the server drops this field, since the gate ${gate} is off by default`, remedy(gate));
  return field.holding<T>(undefined);
}

/** A field without which its parent is incomplete, so that dropping it gets the object refused. */
export function needsGate<T>(field: Field<T>, gate: Gate): Field<T> {
  if (field.value === undefined || isOn(gate, field)) return field;
  field.refuse('disabled-feature', `needs the gate ${gate}, which is off by default`, remedy(gate));
  return field.holding<T>(undefined);
}

/** Fields that came after the version of our types, and whose gate is off in every target. */
export function gatedLater(parent: Field, gate: Gate, ...keys: string[]): void {
  for (const key of keys) if (parent.later(key).value !== undefined) gated(parent.later(key), gate);
}
