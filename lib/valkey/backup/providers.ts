import type { ValkeyBackupBucket } from './props';

export const defaultClientImage = 'rclone/rclone:1.73.3';

/** Google, at its regional endpoints too, refuses what rclone sends to a store that it does not know. */
export function providerOf({ provider, endpoint }: ValkeyBackupBucket): string {
  if (provider !== undefined) return provider;
  if (endpoint === undefined) return 'AWS';
  return new URL(endpoint).hostname.endsWith('.googleapis.com') ? 'GCS' : 'Other';
}
