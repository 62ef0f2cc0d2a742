import type { Field } from './field';

/** The minor version from which each feature gate is on by default; Infinity if it is off in every target. */
const onSince = {
  ClusterTrustBundleProjection: Infinity,
  ContainerRestartRules: Infinity,
  ContainerStopSignals: Infinity,
  CrossNamespaceVolumeDataSource: Infinity,
  DynamicResourceAllocation: 34,
  EnvFiles: Infinity,
  HPAConfigurableTolerance: Infinity,
  HostnameOverride: Infinity,
  ImageVolume: Infinity,
  InPlacePodVerticalScaling: 33,
  JobManagedBy: 32,
  JobSuccessPolicy: 31,
  MatchLabelKeysInPodAffinity: 31,
  MaxUnavailableStatefulSet: Infinity,
  MutableCSINodeAllocatableCount: Infinity,
  PodCertificateRequest: Infinity,
  PodLevelResources: 34,
  PodLifecycleSleepAction: 30,
  ProcMountType: 33,
  RecursiveReadOnlyMounts: 31,
  SELinuxChangePolicy: 33,
  ServiceTrafficDistribution: 31,
  SupplementalGroupsPolicy: 33,
  UserNamespacesSupport: 33,
  VolumeAttributesClass: 34,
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
