import type { Problem } from '../../kubernetes/problem';
import { suggestName } from '../../kubernetes/suggest';
import type { ValkeyBackupBucket } from './props';

export const defaultClientImage = 'rclone/rclone:1.73.3';

/** The kinds of store that this rclone knows. It takes any other name, even in other capitals, for `Other`. */
export const knownProviders = (): string[] =>
  `AWS GCS Minio Ceph Cloudflare Other Alibaba ArvanCloud BizflyCloud ChinaMobile Cubbit DigitalOcean Dreamhost Exaba
  FileLu FlashBlade Hetzner HuaweiOBS IBMCOS IDrive Intercolo IONOS Leviia Liara Linode LyveCloud Magalu Mega Netease
  Outscale OVHcloud Petabox Qiniu Rabata RackCorp Rclone Scaleway SeaweedFS Selectel Servercore SpectraLogic StackPath
  Storj Synology TencentCOS Wasabi Zata`.split(/\s+/);

/** Google, at its regional endpoints too, refuses what rclone sends to a store that it does not know. */
export function providerOf({ provider, endpoint }: ValkeyBackupBucket): string {
  if (provider !== undefined) return provider;
  if (endpoint === undefined) return 'AWS';
  return new URL(endpoint).hostname.endsWith('.googleapis.com') ? 'GCS' : 'Other';
}

/** An image of the user's own may know more of them. */
export function providerWarnings(s3: ValkeyBackupBucket | undefined): Problem[] {
  if (s3?.provider === undefined || s3.image !== undefined || knownProviders().includes(s3.provider)) return [];
  const message = `rclone knows no such store, and would treat it as 'Other'; ${suggestName(s3.provider, knownProviders())}`;
  return [{ rule: 'valkey-backup-provider', path: ['backup', 's3', 'provider'], value: s3.provider, message }];
}
