import { dnsLabel } from '../../../kubernetes/names';
import type { EphemeralVolumeSource, Pod, PodSpec, Volume } from '../../../kubernetes/types';
import { atMostOne, matches, oneOf, quantityNotNegative, required, unique } from '../expect';
import type { Field } from '../field';
import { descendingPath } from '../formats';
import { gated, gatedLater } from '../gates';
import { checkEmbeddedMetadata } from '../labels';
import type { PodLabels } from '../pod/placement';
import { checkClaimSpec } from '../storage/claim';
import { checkDriverSources, checkInlineCsi, checkInlineDriverSources } from './drivers';
import { checkFileSources } from './files';

export interface PodVolumes {
  readonly names: ReadonlySet<string>;
  /** The names of those that a claim backs. */
  readonly claims: ReadonlySet<string>;
  readonly emptyDirs: ReadonlySet<string>;
  /** Image volumes while their gate is off, which the server drops whole and unchecked, with their mounts. */
  readonly dropped: ReadonlySet<string>;
}

function checkEphemeral(source: Field<EphemeralVolumeSource>): void {
  const template = required(source.get('volumeClaimTemplate'));
  if (!template.value) return;
  checkEmbeddedMetadata(template.get('metadata'));
  checkClaimSpec(template.get('spec'));
}

function checkSource(volume: Field<Volume>, inPod: PodLabels['inPod']): void {
  // With no source at all, a volume becomes an emptyDir.
  const sources = (Object.keys(volume.value ?? {}) as (keyof Volume)[]).filter((key) => key !== 'name');
  atMostOne(volume, sources);
  volume.with('emptyDir', (source) => {
    source.with('sizeLimit', quantityNotNegative);
    gatedLater(source, 'EmptyDirVolumeMode', 'mode');
  });
  volume.with('image', (source) => {
    required(inPod(source).get('reference'));
    oneOf(source.filled('pullPolicy'), ['Always', 'IfNotPresent', 'Never']);
  });
  volume.with('persistentVolumeClaim', (source) => required(source.get('claimName')));
  volume.with('ephemeral', checkEphemeral);
  volume.with('csi', checkInlineCsi);
  volume.with('gitRepo', (source) => {
    required(source.get('repository'));
    matches(source.get('directory'), descendingPath, 'invalid-path');
  });
  checkFileSources(volume);
  checkDriverSources(volume, volume.value?.name ?? '');
  checkInlineDriverSources(volume);
}

export function checkVolumes(
  spec: Field<PodSpec>,
  inPod: PodLabels['inPod'],
  claimTemplates: readonly string[] = [],
): PodVolumes {
  const replaced = new Set(claimTemplates);
  const names = new Set(claimTemplates);
  const claims = new Set(claimTemplates);
  const emptyDirs = new Set<string>();
  const dropped = new Set<string>();
  for (const volume of spec.items('volumes')) {
    if (replaced.has(volume.value?.name ?? '')) continue;
    if (volume.value?.image && !gated(volume.get('image'), 'ImageVolume').value) {
      dropped.add(volume.value.name ?? '');
      continue;
    }
    const name = required(volume.get('name'));
    matches(name, dnsLabel);
    unique(name, names);
    if (name.value && (volume.value?.persistentVolumeClaim || volume.value?.ephemeral)) claims.add(name.value);
    if (name.value && (volume.value?.emptyDir || Object.keys(volume.value ?? {}).length === 1))
      emptyDirs.add(name.value);
    checkSource(volume, inPod);
  }
  return { names, claims, emptyDirs, dropped };
}

/** The claim of an ephemeral volume is named after the pod and the volume. */
export function checkEphemeralClaimNames(pod: Field<Pod>): void {
  const volumes = pod.get('spec').items('volumes');
  const made = new Set<string>();
  for (const volume of volumes.filter(({ value }) => value?.ephemeral)) {
    const claim = `${pod.value?.metadata?.name}-${volume.value?.name}`;
    made.add(claim);
    if (claim.length > 253)
      volume
        .get('name')
        .refuse('invalid-name', "with the pod's name, too long for a claim", 'keep the two to 252 characters');
  }
  for (const volume of volumes) {
    const claim = volume.get('persistentVolumeClaim').get('claimName');
    if (made.has(claim.value ?? ''))
      claim.refuse('conflicting-fields', 'the claim of an ephemeral volume has this name', 'mount that volume instead');
  }
}
