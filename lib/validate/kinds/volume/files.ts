import type {
  ClusterTrustBundleProjection,
  DownwardAPIVolumeFile,
  KeyToPath,
  PodCertificateProjection,
  ProjectedVolumeSource,
  Volume,
  VolumeProjection,
} from '../../../kubernetes/types';
import { checkPodSigner, checkUserAnnotations } from '../certificates/requests';
import { atMostOne, exactlyOne, forbidden, inRange, matches, required, requireOneOf, unique } from '../expect';
import type { Field } from '../field';
import { projectedPath, signerName, trustBundleName } from '../formats';
import { gated, gatedLater } from '../gates';
import { checkSelector } from '../labels';
import { checkFieldRef, checkResourceFieldRef } from '../pod/downward-api';

function checkMode(mode: Field<number>): void {
  if (mode.value === undefined || (mode.value >= 0 && mode.value <= 0o777)) return;
  const digits = String(mode.value);
  const fix = /^[0-7]{3}$/.test(digits)
    ? `for octal ${digits}, write ${parseInt(digits, 8)}`
    : 'use 0 to 511, which is octal 777';
  mode.refuse('out-of-range', 'not a file mode', fix);
}

function checkDefaults(source: Field<{ readonly defaultMode?: number }>): void {
  checkMode(source.get('defaultMode'));
  gatedLater(source, 'AtomicWriteVolumeUserFields', 'defaultUser');
}

/** `paths` is given where two files may not have one path. */
function checkPath(path: Field<string>, paths?: Set<string>): void {
  matches(path, projectedPath, 'invalid-path');
  if (paths) unique(path, paths, 'path');
}

function checkFile(file: Field<KeyToPath | DownwardAPIVolumeFile>, paths?: Set<string>): void {
  checkPath(required(file.get('path')), paths);
  checkMode(file.get('mode'));
  gatedLater(file, 'AtomicWriteVolumeUserFields', 'user');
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

function checkTrustBundle(bundle: Field<ClusterTrustBundleProjection>, paths: Set<string>): void {
  exactlyOne(bundle, ['name', 'signerName']);
  matches(bundle.get('name'), trustBundleName);
  matches(bundle.get('signerName'), signerName);
  if (bundle.value?.name) forbidden(bundle.get('labelSelector'), 'with name');
  checkSelector(bundle.get('labelSelector'));
  checkPath(required(bundle.get('path')), paths);
}

function checkPodCertificate(certificate: Field<PodCertificateProjection>, paths: Set<string>): void {
  checkPodSigner(certificate);
  requireOneOf(certificate.get('keyType'), ['RSA3072', 'RSA4096', 'ECDSAP256', 'ECDSAP384', 'ECDSAP521', 'ED25519']);
  const files = (['credentialBundlePath', 'keyPath', 'certificateChainPath'] as const).map((key) =>
    certificate.filled(key),
  );
  if (files.every(({ value }) => !value)) required(certificate.get('credentialBundlePath'));
  for (const file of files) checkPath(file, paths);
  checkUserAnnotations(certificate.later('userAnnotations'));
}

function checkProjection(projection: Field<VolumeProjection>, paths: Set<string>): void {
  const bundle = gated(projection.get('clusterTrustBundle'), 'ClusterTrustBundleProjection');
  const certificate = gated(projection.get('podCertificate'), 'PodCertificateRequest');
  const kept = { ...projection.value, clusterTrustBundle: bundle.value, podCertificate: certificate.value };
  atMostOne(projection.holding(kept), Object.keys(kept) as (keyof VolumeProjection)[]);
  for (const key of ['secret', 'configMap'] as const) {
    projection.with(key, (source) => {
      required(source.get('name'));
      checkKeys(source, paths);
    });
  }
  projection.with('downwardAPI', (source) => checkDownwardFiles(source, paths));
  projection.with('serviceAccountToken', (token) => {
    inRange(token.get('expirationSeconds'), 600, 2 ** 32);
    checkPath(required(token.get('path')));
  });
  if (bundle.value) checkTrustBundle(bundle, paths);
  if (certificate.value) checkPodCertificate(certificate, paths);
  for (const source of [projection.get('serviceAccountToken'), bundle, certificate]) {
    gatedLater(source, 'AtomicWriteVolumeUserFields', 'user');
  }
}

function checkProjected(source: Field<ProjectedVolumeSource>): void {
  const paths = new Set<string>();
  checkDefaults(source);
  for (const projection of source.items('sources')) checkProjection(projection, paths);
}

/** The volumes whose files the kubelet writes. */
export function checkFileSources(volume: Field<Volume>): void {
  volume.with('secret', (source) => {
    required(source.get('secretName'));
    checkDefaults(source);
    checkKeys(source);
  });
  volume.with('configMap', (source) => {
    required(source.get('name'));
    checkDefaults(source);
    checkKeys(source);
  });
  volume.with('downwardAPI', (source) => {
    checkDefaults(source);
    checkDownwardFiles(source);
  });
  volume.with('projected', checkProjected);
}
