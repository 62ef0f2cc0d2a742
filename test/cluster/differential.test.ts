import { rareCases } from '../validate/kinds/rare-cases';
import { samples } from '../validate/kinds/samples';
import { apply, describeOnCluster, kubectl } from '../support/kubectl';
import { compare } from './differential/compare';
import { comparePodSecurity } from './differential/pod-security';
import { connectForDryRuns, type Server } from './differential/server';

const count = Number(process.env.OPSYNTH_TEST_MUTATIONS ?? 1000);
const seed = Number(process.env.OPSYNTH_TEST_SEED ?? 1);
const timeLimit = 120_000 + count * 200;

describeOnCluster("validate beside a server's dry run", () => {
  const prefix = `differential-${process.pid}`;
  const levels = ['privileged', 'baseline', 'restricted'] as const;
  let server: Server;

  beforeAll(() => {
    server = connectForDryRuns();
    apply(
      levels.flatMap((level) => [
        {
          apiVersion: 'v1',
          kind: 'Namespace',
          metadata: { name: `${prefix}-${level}`, labels: { 'pod-security.kubernetes.io/enforce': level } },
        },
        { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace: `${prefix}-${level}` } },
      ]),
    );
  });

  afterAll(() => {
    server.close();
    kubectl(['delete', 'namespace', '--wait=false', ...levels.map((level) => `${prefix}-${level}`)]);
  });

  test('the server accepts every sample', async () => {
    for (const sample of samples(server.version))
      expect(await server.refusalOf(sample, `${prefix}-privileged`)).toBeUndefined();
  });

  test('the server gives each case of the rarer kinds its verdict', async () => {
    // The cases are written for 1.34.
    if (server.version !== '1.34') return;
    const differences = [];
    for (const { title, object, error } of rareCases) {
      const refusal = await server.refusalOf(object, `${prefix}-privileged`);
      if ((refusal === undefined) !== (error === undefined)) differences.push(`${title} => ${refusal ?? 'accepted'}`);
    }
    expect(differences).toEqual([]);
  });

  // By field, pods and their templates get most of the mutations.
  test.each([
    ['kind', 0.995],
    ['field', 0.98],
  ] as const)(
    `over ${count} mutations spread by %s, refuses nothing that it accepts and catches %d of what it refuses`,
    async (spread, share) => {
      const result = await compare(server, `${prefix}-privileged`, count, seed, spread);
      const report = { kubernetes: server.version, count, seed, spread, ...result };
      process.stderr.write(`${JSON.stringify(report, null, 2)}\n`);
      expect(result.wronglyRefused).toEqual([]);
      expect(result.refused).toBeGreaterThan(count / 4);
      expect(result.caught / result.refused).toBeGreaterThanOrEqual(share);
    },
    timeLimit,
  );

  test.each(['baseline', 'restricted'] as const)(
    'finds a violation of the %s level in just the pods that it turns away',
    async (level) => {
      const result = await comparePodSecurity(server, `${prefix}-${level}`, level, Math.ceil(count / 5), seed);
      expect(result.differences).toEqual([]);
      expect(Math.min(result.admitted, result.turnedAway)).toBeGreaterThan(0);
    },
    timeLimit,
  );
});
