import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Manifest, Redis } from '../../../lib';
import { errorOf, startsWith, withServer } from '../../../scripts/store-tables/server';
import { auth, operator } from '../../redis/support';
import { captureWarnings, configMap, errorsOf, newChart } from '../../support/objects';
import { describeWith, setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { directivesOf, expectAgreement, timeLimit, versionOf } from './agreement';
import { configs } from './inputs';

describeWith(['OPSYNTH_TEST_REDIS'], 'seeded settings of Redis', () => {
  const program = join(setting('OPSYNTH_TEST_REDIS'), 'redis-server');
  const version = versionOf(program);
  const lines = async () =>
    configs(await directivesOf(program)).map(({ config }) => Object.entries(config).map((entry) => entry.join(' ')));
  captureWarnings();

  function reportOn(redisConfig: object, file = '') {
    const { app, chart } = newChart();
    new Redis(chart, 'queue', { operator, auth, image: `quay.io/opstree/redis:v${version}`, redisConfig });
    new Manifest(chart, 'extra', configMap('extra', { 'redis-additional.conf': file }));
    return errorsOf(app).join('\n');
  }

  function startsOn(text: string, folder: string) {
    writeFileSync(join(folder, 'redis.conf'), `${text}\n`);
    return startsWith(program, [join(folder, 'redis.conf')]);
  }

  /** As the operator sends it. A limit on clients may end this very connection, once the server has taken it. */
  const takesLive = (line: string) =>
    withServer(program, async (client) => {
      const [name, ...value] = line.split(' ');
      return !(await errorOf(client, 'CONFIG', 'SET', name, value.join(' ')))?.startsWith('ERR');
    });

  test(
    'the verdict on a file is that of the start',
    async () => {
      const folder = temporaryFolder();
      const files = (await lines()).map((each) => each.join('\n'));
      await expectAgreement(
        `Redis ${version}, files`,
        files,
        (text) => reportOn({ additionalRedisConfig: 'extra' }, text),
        (text) => startsOn(text, folder),
      );
    },
    timeLimit,
  );

  test(
    'the verdict on dynamicConfig is that of CONFIG SET',
    async () => {
      const entries = (await lines()).map(([first]) => first);
      await expectAgreement(
        `Redis ${version}, dynamicConfig`,
        entries,
        (line) => reportOn({ dynamicConfig: [line] }),
        takesLive,
      );
    },
    timeLimit,
  );
});
