import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describeOnCluster, eventually, get } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import {
  addressOf,
  expectRunning,
  fixtures,
  kubeconfigOf,
  loadImage,
  removeNamespace,
  setUpNamespace,
  start,
  startDebug,
  startPod,
} from './support';

describeOnCluster(
  'opsynth debug with Delve',
  () => {
    const [open, restricted] = [`debug-dlv-${process.pid}`, `debug-dlv-restricted-${process.pid}`];
    const users: Record<string, string> = {};
    const containersOf = (namespace: string) =>
      get('pod', '-n', namespace, 'counter').status.ephemeralContainerStatuses;
    const expectAllEnded = (namespace: string) =>
      eventually(() => expect(containersOf(namespace).filter((each) => !each.state.terminated)).toEqual([]), 30);

    async function stopAtBreakpoint(session) {
      const env = { ...process.env, XDG_CONFIG_HOME: temporaryFolder() };
      const args = ['connect', await addressOf(session), '--allow-non-terminal-interactive=true'];
      const client = start(setting('OPSYNTH_TEST_DLV'), args, { env });
      ['break main.report', 'continue', 'print greeting'].forEach(client.type);
      await client.prints(/"hello from the pod"/);
      expect(client.output).toMatch(/> .*main\.report\(\).*hits/);
    }

    beforeAll(() => {
      const program = join(temporaryFolder(), 'counter');
      const build = ['build', '-gcflags=-N -l', '-o', program, join(fixtures, 'counter.go')];
      execFileSync(setting('OPSYNTH_TEST_GO'), build, { env: { ...process.env, CGO_ENABLED: '0' } });
      const image = loadImage('localhost/debug-go-counter:1', program);
      // Some builds of Delve need the dynamic loader though ldd lists nothing; a second program brings it along.
      const profiles = { dlv: { image: loadImage('localhost/debug-dlv:1', setting('OPSYNTH_TEST_DLV'), '/bin/true') } };
      users[open] = setUpNamespace(open, { profiles });
      users[restricted] = setUpNamespace(restricted, { profiles, pods: ['counter'] }, 'restricted');
      startPod(open, 'counter', { image });
      startPod(restricted, 'counter', { image, command: ['sh', '-c', 'counter; exit'] });
    }, 300_000);
    afterAll(() => [open, restricted].forEach(removeNamespace));

    test('stops at a breakpoint, reads a variable, and lets the program run on after Ctrl-C', async () => {
      const session = startDebug(users[open], 'counter');
      await stopAtBreakpoint(session);
      const { port, ...settings } = JSON.parse(session.stdout);
      expect(settings).toMatchObject({ type: 'go', request: 'attach', mode: 'remote', host: '127.0.0.1' });
      const listeners = execFileSync('ss', ['-Hltn', `sport = :${port}`], { encoding: 'utf8' });
      expect(listeners.trim().split('\n')).toEqual([expect.stringContaining(` 127.0.0.1:${port} `)]);
      session.child.kill('SIGINT');
      expect([await session.exited, session.output]).toEqual([0, expect.stringContaining('The program runs on')]);
      await expectRunning(open, 'counter');
      await expectAllEnded(open);
    });

    test('detaches when the command line is killed at a breakpoint', async () => {
      const session = startDebug(users[open], 'pod/counter');
      await stopAtBreakpoint(session);
      session.child.kill('SIGKILL');
      await expectAllEnded(open);
      await expectRunning(open, 'counter');
    });

    test('explains a refusal by Pod Security, and its advice works', async () => {
      const refused = startDebug(users[restricted], 'counter');
      expect(await refused.exited).toBe(1);
      expect(refused.output).toMatch(/enforces the restricted level[^]*--same-user/);
      expect(containersOf(restricted)).toBeUndefined();

      const session = startDebug(users[restricted], 'counter', '--same-user');
      await stopAtBreakpoint(session);
      session.child.kill('SIGINT');
      expect(await session.exited).toBe(0);
      await expectRunning(restricted, 'counter');
    });

    test.each([
      { who: 'a user without the Role', account: 'stranger', pod: 'counter' },
      { who: 'a pod that the Role does not name', account: 'developer', pod: 'other' },
    ])('explains a refusal by RBAC for $who', async ({ account, pod }) => {
      const session = startDebug(kubeconfigOf(restricted, account), pod);
      expect(await session.exited).toBe(1);
      expect(session.output).toMatch(/RBAC .* patch pods\/ephemeralcontainers[^]*`subjects`/);
    });
  },
  ['OPSYNTH_TEST_DLV', 'OPSYNTH_TEST_GO'],
);
