import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describeWith, setting } from '../../support/settings';
import { password } from '../backup/local';
import { compare, contentOf, differences, keyCount } from './checker';
import { move, refusal, startMove } from './job';
import { abilitiesOf, fill, wipe } from './sample';
import { startSharded, startSingle, startWatched, stopStore, type Store, valkey } from './servers';
import { startWriter } from './writers';

const isSoak = Boolean(process.env.OPSYNTH_TEST_SOAK);
jest.setTimeout(isSoak ? 600_000 : 120_000);

// As in Bitnami's charts.
const config = { 'rename-command FLUSHALL': '', 'rename-command FLUSHDB': '' };
const shapes = [
  { shape: 'a cluster', start: (path: string) => startSharded(path, 3, config), env: {} },
  { shape: 'one server', start: (path: string) => startSingle(path, config), env: {} },
  {
    shape: 'a Sentinel group',
    start: startWatched,
    env: { SENTINEL_PRIMARY: 'mymaster', SENTINEL_PASSWORD: password },
  },
];

function movesFrom(programs: string[]) {
  const releases = programs.map((path) => {
    const [product, , version] = execFileSync(path, ['--version'], { encoding: 'utf8' }).split(/ (?:v=)?/);
    return { path, product, version };
  });
  let targets: Store[];
  let source: Store;

  beforeAll(async () => {
    targets = await Promise.all([startSingle(valkey()), startSharded(valkey(), 2)]);
  });
  afterEach(() => stopStore(source));

  async function expectCopies(
    { path, product, version, start, env },
    count: number,
    chosen: (target: Store) => boolean,
  ) {
    source = await start(path);
    await fill(source.primaries, count);
    const { functions, expiryTime: hasCounters } = await abilitiesOf(source.primaries[0]);
    const original = await contentOf(source.primaries, hasCounters);
    expect(keyCount(original)).toBe(count);
    for (const target of targets.filter(chosen)) {
      await wipe(target.primaries);
      expect(await move(source, target, env, target.isSharded ? 'busybox' : 'dash')).toBe(
        `Moved and verified ${count} keys and ${functions ? '1 function library' : '0 function libraries'} from ${product} ${version} at 127.0.0.1.`,
      );
      expect(differences(original, await contentOf(target.primaries, hasCounters))).toEqual([]);
    }
  }

  const cases = releases.flatMap((release) =>
    shapes.slice(0, isSoak ? 3 : 2).map((shape) => ({ ...release, ...shape })),
  );
  test.each(cases)('$product $version as $shape is copied and followed', async (each) => {
    await expectCopies(each, 500, (target) => target.isSharded !== source.isSharded);
    const target = targets.find(({ isSharded }) => isSharded === source.isSharded);
    await wipe(target.primaries);
    const writer = startWriter(source.primaries, 30);
    const job = startMove(source, target, { ...each.env, FOLLOW: 'true' }, target.isSharded ? 'dash' : 'busybox');
    await job.prints('Following').finally(writer.stop);
    expect(await job.finish()).toMatch('Moved and verified');
    expect(await compare(source.primaries, target.primaries)).toEqual([]);
  });

  // Redis 8 has the module of vector sets built in.
  for (const { path, version } of releases.filter((each) => each.product === 'Redis' && parseInt(each.version) >= 8)) {
    test(`a key of a module's type in Redis ${version} is named, and stays in the source`, async () => {
      source = await startSingle(path, config);
      const [target] = targets;
      const [[from], [to]] = [source.primaries, target.primaries];
      await wipe([to]);
      await from.set('plain', 'value');
      await from.call('VADD', ['points', 'VALUES', 2, 1, 0, 'first']);
      expect(await refusal(source, target)).toMatch('1 key that cannot move: "points" (its type is vectorset)');
      expect(await to.keys('*')).toEqual([]);
      expect(await move(source, target, { UNMOVABLE: 'skip' })).toMatch(/Left behind 1 key .*"points"/);
      expect(await to.keys('*')).toEqual(['plain']);
      expect(await from.type('points')).toBe('vectorset');
    });
  }

  const large = releases.map((release, index) => ({ ...release, ...shapes[index % shapes.length] }));
  (isSoak ? test : test.skip).each(large)(
    '100,000 keys of $product $version as $shape reach both kinds of target',
    (each) => expectCopies(each, 100_000, () => true),
  );
}

describeWith(['OPSYNTH_TEST_VALKEY'], 'a move from Valkey', () => movesFrom([valkey()]));

describeWith(['OPSYNTH_TEST_VALKEY', 'OPSYNTH_TEST_REDIS_RELEASES'], 'a move from Redis', () => {
  const folders = setting('OPSYNTH_TEST_REDIS_RELEASES').split(':');
  movesFrom(folders.map((folder) => join(folder, 'redis-server')));
});
