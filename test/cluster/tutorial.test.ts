import { randomBytes } from 'node:crypto';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describeOnCluster, testKubeconfig, tryKubectl } from '../support/kubectl';
import { setting } from '../support/settings';
import { temporaryFolder } from '../support/temporary';
import { follow, restOfTutorial } from '../support/tutorial';

jest.setTimeout(600_000);

// `npm run test:package` follows the tutorial's first block, and leaves its project in OPSYNTH_TEST_TUTORIAL.
describeOnCluster(
  'the tutorial',
  () => {
    const namespace = `tutorial-${randomBytes(3).toString('hex')}`;
    const inOwnNamespace = (text: string) => text.replace(/\bshop\b/g, namespace);

    afterAll(() => void tryKubectl(['delete', 'namespace', namespace, '--wait=false', '--ignore-not-found']));

    test('every block after the first does what the page says', () => {
      const [started, project] = [setting('OPSYNTH_TEST_TUTORIAL'), temporaryFolder()];
      cpSync(started, project, { recursive: true, filter: (path) => basename(path) !== 'node_modules' });
      symlinkSync(join(started, 'node_modules'), join(project, 'node_modules'));
      writeFileSync(join(project, 'chart.ts'), inOwnNamespace(readFileSync(join(started, 'chart.ts'), 'utf8')));

      const blocks = restOfTutorial.map(({ language, code }) => ({ language, code: inOwnNamespace(code) }));
      const outputs = follow(blocks, project, { KUBECONFIG: testKubeconfig(), npm_config_update_notifier: 'false' });

      expect(outputs.join('')).toContain('holds 1 key of 1 shard.');
      expect(tryKubectl(['get', 'namespace', namespace]).stderr).toContain('NotFound');
    });
  },
  ['OPSYNTH_TEST_TUTORIAL'],
);
