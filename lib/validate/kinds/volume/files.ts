import type {
  DownwardAPIVolumeFile,
  KeyToPath,
  ProjectedVolumeSource,
  Volume,
  VolumeProjection,
} from '../../../kubernetes/types';
import { atMostOne, exactlyOne, inRange, matches, required, unique } from '../expect';
import type { Field } from '../field';
import { projectedPath } from '../formats';
import { gated } from '../gates';
import { checkFieldRef, checkResourceFieldRef } from '../pod/downward-api';

function checkMode(mode: Field<number>): void {
  if (mode.value === undefined || (mode.value >= 0 && mode.value <= 0o777)) return;
  const digits = String(mode.value);
  const fix = /^[0-7]{3}$/.test(digits)
    ? `for octal ${digits}, write ${parseInt(digits, 8)}`
    : 'use 0 to 511, which is octal 777';
  mode.refuse('out-of-range', 'not a file mode', fix);
}

/** `paths` is given where two files may not have one path. */
function checkFile(file: Field<KeyToPath | DownwardAPIVolumeFile>, paths?: Set<string>): void {
  const path = required(file.get('path'));
  matches(path, projectedPath, 'invalid-path');
  if (paths) unique(path, paths);
  checkMode(file.get('mode'));
}

function checkKeys(source: Field<{ readonly items?: readonly KeyToPath[] }>, paths?: Set<string>): void {
  for (const item of source.items('items')) {
    required(item.get('key'));
    checkFile(item, paths);
  }
}

function checkDownwardFiles(
  source: Field<{ readonly items?: readonly DownwardAPIVolumeFile[] }>,
  paths?: Set<string>,
): void {
  for (const item of source.items('items')) {
    checkFile(item, paths);
    exactlyOne(item, ['fieldRef', 'resourceFieldRef']);
    item.with('fieldRef', (reference) => checkFieldRef(reference, 'volume'));
    item.with('resourceFieldRef', (reference) => checkResourceFieldRef(reference, 'volume'));
  }
}

function checkProjection(projection: Field<VolumeProjection>, paths: Set<string>): void {
  atMostOne(projection, ['secret', 'configMap', 'downwardAPI', 'serviceAccountToken']);
  for (const key of ['secret', 'configMap'] as const) {
    projection.with(key, (source) => {
      required(source.get('name'));
      checkKeys(source, paths);
    });
  }
  projection.with('downwardAPI', (source) => checkDownwardFiles(source, paths));
  projection.with('serviceAccountToken', (token) => {
    inRange(token.get('expirationSeconds'), 600, 2 ** 32);
    matches(required(token.get('path')), projectedPath, 'invalid-path');
  });
  gated(projection.get('clusterTrustBundle'), 'ClusterTrustBundleProjection');
  gated(projection.get('podCertificate'), 'PodCertificateRequest');
}

function checkProjected(source: Field<ProjectedVolumeSource>): void {
  const paths = new Set<string>();
  checkMode(source.get('defaultMode'));
  for (const projection of source.items('sources')) checkProjection(projection, paths);
}

/** The volumes whose files the kubelet writes. */
export function checkFileSources(volume: Field<Volume>): void {
  volume.with('secret', (source) => {
    required(source.get('secretName'));
    checkMode(source.get('defaultMode'));
    checkKeys(source);
  });
  volume.with('configMap', (source) => {
    required(source.get('name'));
    checkMode(source.get('defaultMode'));
    checkKeys(source);
  });
  volume.with('downwardAPI', (source) => {
    checkMode(source.get('defaultMode'));
    checkDownwardFiles(source);
  });
  volume.with('projected', checkProjected);
}
