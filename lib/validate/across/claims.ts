import { valueAt } from '../../kubernetes/field-path';
import { parseQuantity } from '../../kubernetes/quantity';
import type { PersistentVolume, PersistentVolumeClaim, PersistentVolumeClaimSpec } from '../../kubernetes/types';
import type { Field } from '../kinds/field';
import type { Inventory, Workload } from './inventory';

const rule = 'claim-cannot-bind';

function checkBinding(claim: Field<PersistentVolumeClaimSpec>, { spec: volume = {} }: PersistentVolume): void {
  const { volumeName, accessModes = [], storageClassName, volumeMode = 'Filesystem', resources } = claim.value ?? {};
  const refuse = (field: Field, has: string): void =>
    field.warn(rule, `PersistentVolume ${volumeName} has ${has}, so the claim stays pending`, 'make the two agree');
  const [wanted, size] = [resources?.requests?.storage, volume.capacity?.storage].map(parseQuantity);
  if (wanted && size && wanted > size)
    refuse(claim.below(['resources', 'requests', 'storage']), `only ${volume.capacity?.storage}`);
  if (accessModes.some((mode) => volume.accessModes?.includes(mode) === false)) {
    refuse(claim.get('accessModes'), `only ${volume.accessModes?.join(' and ')}`);
  }
  // A claim with no class gets the cluster's default.
  if (storageClassName !== undefined && storageClassName !== (volume.storageClassName ?? '')) {
    refuse(claim.get('storageClassName'), `the class '${volume.storageClassName ?? ''}'`);
  }
  if (volumeMode !== (volume.volumeMode ?? 'Filesystem'))
    refuse(claim.get('volumeMode'), `the mode ${volume.volumeMode ?? 'Filesystem'}`);
}

function checkSharing(inventory: Inventory, workload: Workload): void {
  const replicas = Number(valueAt(workload.object, ['spec', 'replicas']));
  const spec = inventory.podSpecOf(workload);
  const { affinity, nodeName, nodeSelector } = spec.value ?? {};
  const maySitTogether = Boolean(nodeName ?? nodeSelector?.['kubernetes.io/hostname'] ?? affinity?.podAffinity);
  for (const volume of replicas > 1 ? spec.items('volumes') : []) {
    const name = volume.get('persistentVolumeClaim').get('claimName');
    const [claim] = inventory.find<PersistentVolumeClaim>('/PersistentVolumeClaim', workload.namespace, name.value);
    const [mode, ...others] = claim?.object.spec?.accessModes ?? [];
    const warn = (outcome: string): void =>
      name.warn(
        'claim-not-shared',
        `the claim is ${mode}, so ${outcome}`,
        'use ReadWriteMany, or a claim for each pod of a StatefulSet',
      );
    if (mode === 'ReadWriteOncePod') warn(`only one of the ${replicas} pods starts`);
    else if (mode === 'ReadWriteOnce' && others.length === 0 && !maySitTogether)
      warn(`the ${replicas} pods start only if they land on one node`);
  }
}

/** Claims that do not fit the volume that they name, or the pods that use them. */
export function checkClaims(inventory: Inventory): void {
  const claims = inventory.ofKind<PersistentVolumeClaim>('/PersistentVolumeClaim');
  if (claims.length === 0) return;
  for (const entry of claims) {
    const [volume, variant] = inventory.find<PersistentVolume>('/PersistentVolume', '', entry.object.spec?.volumeName);
    // A volume that is reserved for the claim is bound with fewer questions.
    if (volume && !variant && !volume.object.spec?.claimRef)
      checkBinding(inventory.fieldOf(entry).get('spec'), volume.object);
  }
  for (const workload of inventory.workloads) checkSharing(inventory, workload);
}
