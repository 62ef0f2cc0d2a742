import { dnsLabel, dnsSubdomain, type NameFormat } from '../../../kubernetes/names';
import type {
  AzureDiskVolumeSource,
  CSIVolumeSource,
  FCVolumeSource,
  FlexVolumeSource,
  ISCSIVolumeSource,
  PersistentVolumeSpec,
  QuobyteVolumeSource,
  Volume,
} from '../../../kubernetes/types';
import { exactlyOne, inRange, matches, oneOf, required, requireAll } from '../expect';
import type { Field } from '../field';
import { absolutePath, csiDriverName, withoutBacksteps } from '../formats';

const hostPathTypes = ['DirectoryOrCreate', 'Directory', 'FileOrCreate', 'File', 'Socket', 'CharDevice', 'BlockDevice'];

const iscsiName: NameFormat = {
  test: (name) =>
    /^(iqn\.\d{4}-\d{2}\.[-.a-zA-Z0-9]+:[^,;*&$|\s]+|eui.[a-zA-Z0-9]{16}|naa.[a-zA-Z0-9]{32})$/.test(name),
  description: 'an iqn, eui or naa name, such as iqn.2001-04.com.example:storage',
};

const hostPortList: NameFormat = {
  test: (text) => text.split(',').every((pair) => /^(\[[^[\]]*\]|[^:[\]]*):[^:[\]]*$/.test(pair)),
  description: 'host:port pairs, separated by commas',
};

function checkIscsi(source: Field<ISCSIVolumeSource>, volumeName: string): void {
  const { chapAuthDiscovery, chapAuthSession, initiatorName, targetPortal } = source.value ?? {};
  required(source.get('targetPortal'));
  matches(required(source.get('iqn')), iscsiName);
  matches(source.get('initiatorName'), iscsiName);
  inRange(source.get('lun'), 0, 255);
  if (chapAuthDiscovery || chapAuthSession) required(source.get('secretRef'), 'name the Secret for CHAP');
  if (initiatorName !== undefined && `${volumeName}:${targetPortal}`.length > 64) {
    source
      .get('targetPortal')
      .refuse('too-large', "with the volume's name, too long for an initiator", 'keep the two to 63 characters');
  }
}

function checkFibreChannel(source: Field<FCVolumeSource>): void {
  exactlyOne(source, ['targetWWNs', 'wwids']);
  if (source.value?.targetWWNs?.length) inRange(required(source.get('lun')), 0, 255);
}

function checkFlex(source: Field<FlexVolumeSource>): void {
  required(source.get('driver'));
  for (const option of source.get('options').entries()) {
    if (!/^([^/]*\.)?(kubernetes|k8s)\.io(\/|$)/i.test(option.key)) continue;
    option.refuse('invalid-name', 'the domains kubernetes.io and k8s.io are reserved', 'use another key');
  }
}

function checkAzureDisk(source: Field<AzureDiskVolumeSource>): void {
  required(source.get('diskName'));
  oneOf(source.get('cachingMode'), ['None', 'ReadOnly', 'ReadWrite']);
  oneOf(source.get('kind'), ['Shared', 'Dedicated', 'Managed']);
  const uri = required(source.get('diskURI'));
  const start = source.value?.kind === 'Managed' ? '/subscriptions/' : 'https://';
  if (uri.value?.startsWith(start) === false)
    uri.refuse('invalid-value', 'does not fit the kind of disk', `start it with ${start}`);
}

function checkQuobyte(source: Field<QuobyteVolumeSource>): void {
  matches(required(source.get('registry')), hostPortList, 'invalid-value');
  required(source.get('volume'));
  if ((source.value?.tenant?.length ?? 0) > 64)
    source.get('tenant').refuse('too-large', 'too long', 'use at most 64 characters');
}

/** Sources that pods and PersistentVolumes share. */
export function checkDriverSources(volume: Field<Volume | PersistentVolumeSpec>, name: string): void {
  volume.with('hostPath', (source) => {
    matches(required(source.get('path')), withoutBacksteps, 'invalid-path');
    oneOf(source.filled('type'), hostPathTypes);
  });
  volume.with('nfs', (source) => {
    required(source.get('server'));
    matches(required(source.get('path')), absolutePath, 'invalid-path');
  });
  volume.with('gcePersistentDisk', (source) => {
    required(source.get('pdName'));
    inRange(source.get('partition'), 0, 255);
  });
  volume.with('awsElasticBlockStore', (source) => {
    required(source.get('volumeID'));
    inRange(source.get('partition'), 0, 255);
  });
  volume.with('flocker', (source) => {
    exactlyOne(source, ['datasetName', 'datasetUUID']);
    if (source.value?.datasetName?.includes('/'))
      source.get('datasetName').refuse('invalid-name', 'has a slash', 'remove it');
  });
  volume.with('storageos', (source) => {
    matches(required(source.get('volumeName')), dnsLabel);
    matches(source.filled('volumeNamespace'), dnsLabel);
  });
  volume.with('iscsi', (source) => checkIscsi(source, name));
  volume.with('fc', checkFibreChannel);
  volume.with('flexVolume', checkFlex);
  volume.with('azureDisk', checkAzureDisk);
  volume.with('quobyte', checkQuobyte);
  volume.with('azureFile', (source) => requireAll(source, 'secretName', 'shareName'));
  volume.with('cephfs', (source) => requireAll(source, 'monitors'));
  volume.with('cinder', (source) => requireAll(source, 'volumeID'));
  volume.with('glusterfs', (source) => requireAll(source, 'endpoints', 'path'));
  volume.with('photonPersistentDisk', (source) => requireAll(source, 'pdID'));
  volume.with('portworxVolume', (source) => requireAll(source, 'volumeID'));
  volume.with('rbd', (source) => requireAll(source, 'monitors', 'image'));
  volume.with('scaleIO', (source) => requireAll(source, 'gateway', 'system', 'volumeName'));
  volume.with('vsphereVolume', (source) => requireAll(source, 'volumePath'));
}

export function checkInlineDriverSources(volume: Field<Volume>): void {
  for (const key of ['cinder', 'storageos'] as const) {
    volume.with(key, (source) => source.with('secretRef', (secret) => required(secret.get('name'))));
  }
}

export function checkInlineCsi(source: Field<CSIVolumeSource>): void {
  matches(required(source.get('driver')), csiDriverName);
  source.with('nodePublishSecretRef', (secret) => matches(required(secret.get('name')), dnsSubdomain));
}
