import type { ValkeyRelease } from '../model';
import { certificateFields, crdsWith, nodeConfigFields } from './crds';
import { release } from './facts';
import { operatorRules } from './install';

export const v0_5: ValkeyRelease = {
  name: 'v0.5.0',
  version: release.version,
  image: release.image,
  crds: crdsWith(() => ({ tls: certificateFields(), nodeConfig: nodeConfigFields() })),
  rules: operatorRules,
  tlsSecretPath: ['certificate', 'secretName'],
};
