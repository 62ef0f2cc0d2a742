import { dnsSubdomain, qualifiedName } from '../../../kubernetes/names';
import type { CSIDriver, CSINode, CSIStorageCapacity, VolumeAttachment } from '../../../kubernetes/types';
import {
  atMostBytes,
  exactlyOne,
  forbidden,
  inRange,
  matches,
  oneOf,
  quantityNotNegative,
  required,
  unique,
} from '../expect';
import type { Field } from '../field';
import { csiDriverName } from '../formats';
import { gated } from '../gates';
import { checkSelector } from '../labels';
import { checkInlineVolumeSpec } from './persistent-volume';

export function checkCsiDriver(driver: Field<CSIDriver>): void {
  const spec = driver.get('spec');
  oneOf(spec.get('fsGroupPolicy'), ['ReadWriteOnceWithFSType', 'File', 'None']);
  for (const mode of spec.items('volumeLifecycleModes')) oneOf(mode, ['Persistent', 'Ephemeral']);
  inRange(gated(spec.get('nodeAllocatableUpdatePeriodSeconds'), 'MutableCSINodeAllocatableCount'), 10);
  gated(spec.later('preventPodSchedulingIfMissing'), 'VolumeLimitScaling');
  if (!spec.value?.tokenRequests?.length)
    forbidden(spec.later('serviceAccountTokenInSecrets'), 'without tokenRequests');
  const audiences = new Set<string>();
  for (const request of spec.items('tokenRequests')) {
    unique(request.get('audience').holding(request.value?.audience ?? ''), audiences);
    inRange(request.get('expirationSeconds'), 600, 2 ** 32);
  }
}

export function checkCsiNode(node: Field<CSINode>): void {
  for (const driver of node.get('spec').items('drivers')) {
    matches(required(driver.get('name')), csiDriverName);
    atMostBytes(required(driver.get('nodeID')), 256);
    inRange(driver.get('allocatable').get('count'), 0);
    const keys = new Set<string>();
    for (const key of driver.items('topologyKeys')) {
      matches(key, qualifiedName);
      unique(key, keys, 'key');
    }
  }
}

export function checkStorageCapacity(capacity: Field<CSIStorageCapacity>): void {
  matches(required(capacity.get('storageClassName')), dnsSubdomain);
  checkSelector(capacity.get('nodeTopology'));
  capacity.with('capacity', quantityNotNegative);
}

export function checkVolumeAttachment(attachment: Field<VolumeAttachment>): void {
  const spec = attachment.get('spec');
  const source = spec.get('source');
  matches(required(spec.get('attacher')), csiDriverName);
  matches(required(spec.get('nodeName')), dnsSubdomain);
  exactlyOne(source, ['persistentVolumeName', 'inlineVolumeSpec']);
  matches(source.get('persistentVolumeName'), dnsSubdomain);
  source.with('inlineVolumeSpec', checkInlineVolumeSpec);
}
