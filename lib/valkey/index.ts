export type { ValkeyBackup, ValkeyBackupBucket, ValkeyUpgrade } from './backup/props';
export { Valkey } from './valkey';
export { ValkeyCluster } from './valkey-cluster';
export type { ValkeyClient, ValkeyClientOptions, ValkeyConnection } from './connection';
export { type InstalledValkeyOperatorProps, ValkeyOperator, type ValkeyOperatorProps } from './operator/operator';
export type { ValkeyOperatorReference } from './operator/reference';
export type {
  ValkeyClusterProps,
  ValkeyExporter,
  ValkeyPersistence,
  ValkeyScheduling,
  ValkeySpread,
  ValkeySpreadMode,
  ValkeyTls,
} from './props';
export type { ValkeyProps, ValkeyProxy, ValkeySentinel } from './replicated/props';
export type { ValkeyUser } from './users';
export type * from './server/props';
