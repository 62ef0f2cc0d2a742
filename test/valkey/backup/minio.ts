import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { freePort, until } from './local';

let server: ChildProcess | undefined;
afterAll(() => void server?.kill('SIGKILL'));

/** The policy that the manual gives. */
const statementsFor = (folder: string) => [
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
];

/** MinIO with a private authority, the bucket `backups` under SSE-KMS, and a user who may use only these folders. */
export async function startMinio(ip: string, folders: string[]) {
  const [rootPassword, secretKey] = [randomBytes(12).toString('hex'), randomBytes(12).toString('hex')];
  const policy = { Version: '2012-10-17', Statement: folders.flatMap(statementsFor) };
  const cwd = temporaryFolder({ 'policy.json': JSON.stringify(policy), 'data/.keep': '', 'certs/CAs/.keep': '' });
  const [authority, address] = [join(cwd, 'certs/CAs/ca.crt'), `${ip}:${await freePort()}`];
  for (const request of [
    `-subj /CN=authority -keyout ca.key -out certs/CAs/ca.crt`,
    `-subj /CN=store -addext subjectAltName=IP:${ip} -CA certs/CAs/ca.crt -CAkey ca.key
      -keyout certs/private.key -out certs/public.crt`,
  ]) {
    execFileSync('openssl', `req -x509 -newkey rsa:2048 -nodes ${request}`.split(/\s+/), { cwd, stdio: 'pipe' });
  }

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

  function mc(command: string) {
    const login = { HOME: cwd, SSL_CERT_FILE: authority, MC_HOST_own: `https://root:${rootPassword}@${address}` };
    const program = join(setting('OPSYNTH_TEST_MINIO'), 'mc');
    return execFileSync(program, command.split(' '), { cwd, env: { ...login, MC_UPDATE: 'off' }, encoding: 'utf8' });
  }
  mc('mb own/backups');
  mc('encrypt set sse-kms own-key own/backups');
  mc(`admin user add own writer ${secretKey}`);
  mc('admin policy create own folders policy.json');
  mc('admin policy attach own folders --user writer');
  return { endpoint: `https://${address}`, authority, accessKey: 'writer', secretKey, mc };
}
