import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { ValkeyCluster } from '../../../lib';
import { readSynthesizedFolder } from '../../../lib/output/synthesized-folder';
import { newChart } from '../../support/objects';
import { describeWith, setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { contentOf, fill, wipe } from './keys';
import { freePort, imagePath, runJob, startCluster, until } from './local';

const folder = 'production/shop/cache';

/** The policy that the manual gives. */
const policy = {
  Version: '2012-10-17',
  Statement: [
    {
      Effect: 'Allow',
      Action: ['s3:ListBucket'],
      Resource: ['arn:aws:s3:::backups'],
      Condition: { StringLike: { 's3:prefix': [`${folder}/*`] } },
    },
    {
      Effect: 'Allow',
      Action: ['s3:GetObject', 's3:PutObject', 's3:DeleteObject', 's3:AbortMultipartUpload'],
      Resource: [`arn:aws:s3:::backups/${folder}/*`],
    },
  ],
};

/** The variables by which a backup's Job finds the bucket. */
function bucketVariables(endpoint: string) {
  const outdir = temporaryFolder();
  const { app, chart } = newChart({ outdir });
  const s3 = { bucket: 'backups', prefix: 'production', endpoint, provider: 'Minio', secretName: 'keys' };
  new ValkeyCluster(chart, 'cache', { shards: 3, replicas: 1, auth: 'none', backup: { s3 } });
  app.synth();
  const { object } = [...readSynthesizedFolder(outdir).objects.values()].find(
    (each) => each.object.kind === 'Job' && each.object.metadata.name === 'cache-backup',
  );
  const variables = object.spec.template.spec.containers[0].env.filter(({ name }) => /^(STORE|RCLONE_)/.test(name));
  return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
}

function suite() {
  const [rootPassword, secretKey] = [randomBytes(12).toString('hex'), randomBytes(12).toString('hex')];
  const cwd = temporaryFolder({ 'policy.json': JSON.stringify(policy), 'data/.keep': '', 'certs/.keep': '' });
  const authority = join(cwd, 'certs/public.crt');
  let server: ChildProcess, address: string;

  function mc(command: string) {
    const env = { HOME: cwd, SSL_CERT_FILE: authority, MC_HOST_own: `https://root:${rootPassword}@${address}` };
    const program = join(setting('OPSYNTH_TEST_MINIO'), 'mc');
    return execFileSync(program, command.split(' '), { cwd, env: { ...env, MC_UPDATE: 'off' }, encoding: 'utf8' });
  }

  beforeAll(async () => {
    address = `127.0.0.1:${await freePort()}`;
    const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=store -addext subjectAltName=IP:127.0.0.1
      -keyout certs/private.key -out certs/public.crt`;
    execFileSync('openssl', request.split(/\s+/), { cwd, stdio: 'pipe' });
    const env = {
      ...{ HOME: cwd, MINIO_UPDATE: 'off', MINIO_BROWSER: 'off' },
      ...{ MINIO_ROOT_USER: 'root', MINIO_ROOT_PASSWORD: rootPassword },
      MINIO_KMS_SECRET_KEY: `own-key:${randomBytes(32).toString('base64')}`,
    };
    const flags = ['server', '--address', address, '--certs-dir', 'certs', 'data'];
    let output = '';
    server = spawn(join(setting('OPSYNTH_TEST_MINIO'), 'minio'), flags, { cwd, env });
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (output += chunk));
    await until(() => output.includes('API: '));
    mc('mb own/backups');
    mc('encrypt set sse-kms own-key own/backups');
    mc(`admin user add own writer ${secretKey}`);
    mc('admin policy create own one-folder policy.json');
    mc('admin policy attach own one-folder --user writer');
  });

  afterAll(() => void server?.kill('SIGKILL'));

  test('backups are taken, pruned, listed and restored', async () => {
    const cluster = await startCluster(1);
    await fill(cluster.primaries, 500);
    const original = await contentOf(cluster.primaries);
    const env = {
      ...{ PATH: imagePath('busybox'), RCLONE: setting('OPSYNTH_TEST_RCLONE'), SSL_CERT_FILE: authority, KEEP: '1' },
      ...cluster.env,
      ...bucketVariables(`https://${address}`),
      ...{ RCLONE_CONFIG_STORE_ACCESS_KEY_ID: 'writer', RCLONE_CONFIG_STORE_SECRET_ACCESS_KEY: secretKey },
    };
    await runJob('backup', env);
    const [name] = /\d{8}T\d{6}Z/.exec(await runJob('backup', env));
    expect(await runJob('list', env)).toMatch(new RegExp(`: 1\n${name} `));
    expect(mc(`stat own/backups/${folder}/${name}/shard-0.rdb`)).toContain('SSE-KMS');
    await wipe(cluster.primaries);
    await runJob('restore', env);
    expect(await contentOf(cluster.primaries)).toEqual(original);
    expect(await runJob('backup', { ...env, CLUSTER: 'shop/other' }, 1)).toContain('Could not');
  });
}

describeWith(
  ['OPSYNTH_TEST_VALKEY', 'OPSYNTH_TEST_RCLONE', 'OPSYNTH_TEST_MINIO'],
  'a bucket over HTTPS, with SSE-KMS and a policy for one folder',
  suite,
);
