import type { Container, VolumeMount } from '../../../kubernetes/types';
import { atMostOne, forbidden, matches, oneOf, required, unique } from '../expect';
import type { Field } from '../field';
import { descendingPath, withoutBacksteps } from '../formats';
import { gated, gatedLater } from '../gates';
import { checkReference } from '../references';
import type { PodVolumes } from '../volume/pod-volumes';

function checkMountOptions(mount: Field<VolumeMount>, isPrivileged: boolean): void {
  const { mountPropagation = 'None', readOnly } = mount.value ?? {};
  matches(mount.filled('subPath'), descendingPath, 'invalid-path');
  matches(mount.filled('subPathExpr'), descendingPath, 'invalid-path');
  if (mount.value?.subPathExpr) atMostOne(mount, ['subPath', 'subPathExpr']);
  oneOf(mount.get('mountPropagation'), ['None', 'HostToContainer', 'Bidirectional']);
  if (mountPropagation === 'Bidirectional' && !isPrivileged) {
    forbidden(mount.get('mountPropagation'), 'in a container that is not privileged', 'use HostToContainer');
  }
  gatedLater(mount, 'VolumeBindMountOptions', 'bindMountOptions');
  const recursive = gated(mount.get('recursiveReadOnly'), 'RecursiveReadOnlyMounts');
  oneOf(recursive, ['Disabled', 'IfPossible', 'Enabled']);
  if (recursive.value === 'IfPossible' || recursive.value === 'Enabled') {
    if (!readOnly) forbidden(recursive, 'on a mount that can be written', 'set readOnly');
    if (mountPropagation !== 'None') forbidden(recursive, 'with mountPropagation', 'remove one of them');
  }
}

export function checkMounts(container: Field<Container>, volumes: PodVolumes): void {
  const paths = new Set<string>();
  for (const mount of container.items('volumeMounts')) {
    if (volumes.dropped.has(mount.value?.name ?? '')) continue;
    checkReference(required(mount.get('name')), volumes.names, 'volume');
    unique(required(mount.get('mountPath')), paths);
    checkMountOptions(mount, container.value?.securityContext?.privileged === true);
  }
  if (!container.value?.volumeDevices) return;
  const used = new Set(container.value.volumeMounts?.map(({ name }) => name));
  for (const device of container.items('volumeDevices')) {
    const name = required(device.get('name'));
    checkReference(name, volumes.claims, 'volume backed by a claim');
    unique(name, used, 'volume, as a mount or a device');
    const path = required(device.get('devicePath'));
    matches(path, withoutBacksteps, 'invalid-path');
    unique(path, paths, 'path, as a mount or a device');
  }
}
