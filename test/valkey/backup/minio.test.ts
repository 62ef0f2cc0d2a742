import { ValkeyCluster } from '../../../lib';
import { readSynthesizedFolder } from '../../../lib/output/synthesized-folder';
import { newChart } from '../../support/objects';
import { describeWith, setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { contentOf, fill, wipe } from './keys';
import { imagePath, runJob, startCluster } from './local';
import { startMinio } from './minio';

const folder = 'production/shop/cache';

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
  test('backups are taken, pruned, listed and restored', async () => {
    const { endpoint, authority, accessKey, secretKey, mc } = await startMinio('127.0.0.1', [folder]);
    const cluster = await startCluster(1);
    await fill(cluster.primaries, 500);
    const original = await contentOf(cluster.primaries);
    const env = {
      ...{ PATH: imagePath('busybox'), RCLONE: setting('OPSYNTH_TEST_RCLONE'), SSL_CERT_FILE: authority, KEEP: '1' },
      ...cluster.env,
      ...bucketVariables(endpoint),
      ...{ RCLONE_CONFIG_STORE_ACCESS_KEY_ID: accessKey, RCLONE_CONFIG_STORE_SECRET_ACCESS_KEY: secretKey },
    };
    // In parts, as a snapshot of 200 MiB goes.
    await runJob('backup', { ...env, RCLONE_CONFIG_STORE_UPLOAD_CUTOFF: '0' });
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
