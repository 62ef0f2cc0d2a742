import { dnsSubdomain } from '../../../kubernetes/names';
import type {
  PersistentVolumeClaim,
  PersistentVolumeClaimSpec,
  TypedLocalObjectReference,
} from '../../../kubernetes/types';
import { matches, oneOf, quantityPositive, required, requireAll } from '../expect';
import type { Field } from '../field';
import { gated } from '../gates';
import { checkSelector } from '../labels';

export const volumeModes = ['Filesystem', 'Block'];

export function checkAccessModes(spec: Field<{ readonly accessModes?: readonly string[] }>): void {
  const modes = required(spec.get('accessModes'), 'list one, such as ReadWriteOnce');
  for (const mode of spec.items('accessModes'))
    oneOf(mode, ['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOncePod']);
  if (modes.value?.includes('ReadWriteOncePod') && modes.value.some((mode) => mode !== 'ReadWriteOncePod')) {
    modes.refuse('conflicting-fields', 'ReadWriteOncePod excludes the other modes', 'list it alone');
  }
}

function checkDataSource(source: Field<TypedLocalObjectReference>): void {
  const { apiGroup, kind } = source.value ?? {};
  requireAll(source, 'kind', 'name');
  matches(source.filled('apiGroup'), dnsSubdomain);
  if (!apiGroup && kind && kind !== 'PersistentVolumeClaim')
    required(source.get('apiGroup'), `set the API group of ${kind}`);
}

function checkDataSources(spec: Field<PersistentVolumeClaimSpec>): void {
  const { dataSource, dataSourceRef } = spec.value ?? {};
  spec.with('dataSource', checkDataSource);
  spec.with('dataSourceRef', checkDataSource);
  if (!dataSource || !dataSourceRef) return;
  if (
    dataSourceRef.namespace ||
    (['apiGroup', 'kind', 'name'] as const).some((key) => dataSource[key] !== dataSourceRef[key])
  ) {
    spec.get('dataSource').refuse('conflicting-fields', 'differs from dataSourceRef', 'keep one of them');
  }
}

/** The spec as it stands, which is how the server checks it in a template. */
export function checkClaimSpec(spec: Field<PersistentVolumeClaimSpec>): void {
  checkAccessModes(spec);
  checkSelector(spec.get('selector'));
  quantityPositive(required(spec.get('resources').get('requests').get('storage'), 'request a size, such as 1Gi'));
  matches(spec.filled('storageClassName'), dnsSubdomain);
  matches(gated(spec.filled('volumeAttributesClassName'), 'VolumeAttributesClass'), dnsSubdomain);
  oneOf(spec.get('volumeMode'), volumeModes);
  checkDataSources(spec);
}

/** The spec of a claim itself, from which the server first drops the data sources that it does not support. */
export function checkStoredClaimSpec(spec: Field<PersistentVolumeClaimSpec>): void {
  if (!spec.value) return checkClaimSpec(spec);
  let { dataSource, dataSourceRef } = spec.value;
  if (dataSourceRef?.namespace)
    dataSourceRef = gated(spec.get('dataSourceRef'), 'CrossNamespaceVolumeDataSource').value;
  const source = `${dataSource?.apiGroup ?? ''}/${dataSource?.kind}`;
  if (
    dataSource &&
    !dataSourceRef &&
    source !== '/PersistentVolumeClaim' &&
    source !== 'snapshot.storage.k8s.io/VolumeSnapshot'
  ) {
    const message = 'the server drops a dataSource that is neither a claim nor a snapshot, and the volume starts empty';
    spec.get('dataSource').warn('dropped-field', message, 'correct apiGroup and kind, or use dataSourceRef');
    dataSource = undefined;
  }
  checkClaimSpec(spec.holding({ ...spec.value, dataSource, dataSourceRef }));
}

export function checkClaim(claim: Field<PersistentVolumeClaim>): void {
  checkStoredClaimSpec(claim.get('spec'));
}
