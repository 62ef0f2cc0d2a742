import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { eventually, get } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';

export const credentials = { AWS_ACCESS_KEY_ID: 'backups', AWS_SECRET_ACCESS_KEY: 'only-for-this-test' };
export const clientImage = 'docker.io/opsynth/rclone-on-busybox:1';
const port = 18333;

let server: ChildProcess | undefined;
afterAll(() => void server?.kill('SIGKILL'));

/** SeaweedFS with one bucket, beside the test. Pods reach it at the address of the local cluster's node. */
export async function startS3(bucket: string) {
  const rclone = setting('OPSYNTH_TEST_RCLONE');
  const { address } = get('nodes').items[0].status.addresses.find(({ type }) => type === 'InternalIP');
  const { AWS_ACCESS_KEY_ID: accessKey, AWS_SECRET_ACCESS_KEY: secretKey } = credentials;
  const identities = [
    { name: 'test', credentials: [{ accessKey, secretKey }], actions: ['Admin', 'Read', 'List', 'Write'] },
  ];
  const cwd = temporaryFolder({ 's3.json': JSON.stringify({ identities }) });
  const flags = `-dir=. -ip=${address} -master.telemetry=false -master.volumeSizeLimitMB=64 -volume.max=50
    -master.port=19333 -volume.port=18080 -filer.port=18888 -s3 -s3.port=${port} -s3.port.iceberg=0 -s3.config=s3.json`;
  server = spawn(setting('OPSYNTH_TEST_SEAWEEDFS'), ['server', ...flags.split(/\s+/)], { cwd, stdio: 'ignore' });
  execFileSync(join(__dirname, '../local-cluster/cluster'), ['image', clientImage, rclone]);

  const endpoint = `http://${address}:${port}`;
  const remote = {
    TYPE: 's3',
    PROVIDER: 'Other',
    ENDPOINT: endpoint,
    ACCESS_KEY_ID: accessKey,
    SECRET_ACCESS_KEY: secretKey,
  };
  const env = Object.fromEntries(Object.entries(remote).map(([key, value]) => [`RCLONE_CONFIG_S3_${key}`, value]));
  const run = (args: string[], input?: string) =>
    execFileSync(rclone, ['--config', '/dev/null', '--quiet', ...args], {
      env,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  await eventually(() => run(['mkdir', `s3:${bucket}`]), 300);
  return { endpoint, run };
}
