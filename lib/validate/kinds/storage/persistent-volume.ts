import { posix } from 'node:path';
import { dnsLabel, dnsSubdomain } from '../../../kubernetes/names';
import type { CSIPersistentVolumeSource, PersistentVolume, PersistentVolumeSpec } from '../../../kubernetes/types';
import { atMostOne, forbidden, matches, oneOf, quantityPositive, required, requireAll } from '../expect';
import type { Field } from '../field';
import { csiDriverName, withoutBacksteps } from '../formats';
import { gated } from '../gates';
import { checkNodeSelector } from '../pod/node-selector';
import { checkDriverSources } from '../volume/drivers';
import { checkAccessModes, volumeModes } from './claim';

const sources = [
  'awsElasticBlockStore',
  'azureDisk',
  'azureFile',
  'cephfs',
  'cinder',
  'csi',
  'fc',
  'flexVolume',
  'flocker',
  'gcePersistentDisk',
  'glusterfs',
  'hostPath',
  'iscsi',
  'local',
  'nfs',
  'photonPersistentDisk',
  'portworxVolume',
  'quobyte',
  'rbd',
  'scaleIO',
  'storageos',
  'vsphereVolume',
] as const;

function checkCsi(source: Field<CSIPersistentVolumeSource>): void {
  matches(required(source.get('driver')), csiDriverName);
  required(source.get('volumeHandle'));
  for (const key of [
    'controllerPublishSecretRef',
    'controllerExpandSecretRef',
    'nodePublishSecretRef',
    'nodeExpandSecretRef',
  ] as const) {
    source.with(key, (secret) => {
      matches(required(secret.get('name')), dnsSubdomain);
      matches(required(secret.get('namespace')), dnsLabel);
    });
  }
}

function checkSource(spec: Field<PersistentVolumeSpec>, name: string): void {
  if (atMostOne(spec, sources) === 0)
    spec.refuse('required-field', 'the volume has no source', 'set one, such as csi, nfs or local');
  checkDriverSources(spec, name);
  spec.with('csi', checkCsi);
  spec.with('local', (source) => {
    matches(required(source.get('path')), withoutBacksteps, 'invalid-path');
    required(spec.get('nodeAffinity'), 'say which node has this local volume');
  });
  for (const key of ['cinder', 'storageos'] as const) {
    spec.with(key, (source) => source.with('secretRef', (secret) => requireAll(secret, 'name', 'namespace')));
  }
  spec.with('iscsi', (source) => source.with('secretRef', (secret) => required(secret.get('name'))));
  spec.with('azureFile', (source) => source.with('secretNamespace', required));
  spec.with('glusterfs', (source) => matches(source.get('endpointsNamespace'), dnsLabel));
}

export function checkPersistentVolume(volume: Field<PersistentVolume>): void {
  const spec = volume.get('spec');
  const attributesClass = gated(spec.get('volumeAttributesClassName'), 'VolumeAttributesClass');
  matches(attributesClass, dnsSubdomain);
  if (!spec.value?.csi) forbidden(attributesClass, 'without a csi source');
  checkAccessModes(spec);
  quantityPositive(required(spec.get('capacity').get('storage'), 'give a size, such as 1Gi'));
  for (const entry of spec.get('capacity').entries())
    if (entry.key !== 'storage') forbidden(entry, "in a volume's capacity");
  const policy = spec.filled('persistentVolumeReclaimPolicy');
  oneOf(policy, ['Retain', 'Delete', 'Recycle']);
  if (policy.value === 'Recycle' && posix.normalize(spec.value?.hostPath?.path ?? '') === '/') {
    forbidden(policy, "for the node's root folder", 'use Retain');
  }
  matches(spec.filled('storageClassName'), dnsSubdomain);
  oneOf(spec.get('volumeMode'), volumeModes);
  spec.with('nodeAffinity', (affinity) => checkNodeSelector(affinity.get('required')));
  checkSource(spec, volume.value?.metadata?.name ?? '');
}

/** The volume that a VolumeAttachment describes in place. */
export function checkInlineVolumeSpec(spec: Field<PersistentVolumeSpec>): void {
  const reason = 'in an inline volume';
  checkAccessModes(spec);
  for (const key of ['claimRef', 'nodeAffinity', 'storageClassName'] as const) forbidden(spec.get(key), reason);
  for (const entry of spec.get('capacity').entries()) forbidden(entry, reason);
  oneOf(spec.filled('persistentVolumeReclaimPolicy'), ['Retain']);
  oneOf(spec.get('volumeMode'), ['Filesystem']);
  if (required(spec.get('csi')).value) checkSource(spec, '');
}
