import { rmSync } from 'node:fs';
import { connect } from 'node:net';
import { until } from '../../store/servers';
import { describeWith, setting } from '../../support/settings';
import { LocalPod } from './local-pod';

const auth = { secretName: 'logins' };
const users = [{ name: 'a$(id)*', passwordSecret: { keys: ['app'] }, permissions: '+@read ~*' }];
const [old, next, third] = ['old', 'next', 'third'].map((word) => `${word} "'\\n$(id) #%s\nuser x on éÁ\n`);

function againstServer(shell: string) {
  let pod: LocalPod;
  beforeAll(() => void jest.spyOn(console, 'warn').mockImplementation());
  beforeEach(() => void (pod = new LocalPod(shell)));
  afterEach(() => pod.stop());

  test('a spare key adds a password to each user, and taking it away drops the old one', async () => {
    expect(await pod.start({ auth, users }, { password: old, 'user-1-1': 'a' })).toBe('');
    const accepted = () => [
      ...['default', '_own'].map((user) => pod.accepted(user, old, next)),
      pod.accepted('a$(id)*', 'a', 'b'),
    ];
    const both = [
      [old, next],
      [old, next],
      ['a', 'b'],
    ];
    expect(pod.rotate({})).toBe('');
    expect(pod.rotate({ 'password-spare': next, 'user-1-1-spare': 'b' })).toContain('in force');
    expect(accepted()).toEqual(both);
    pod.rotate({ password: next, 'password-spare': old, 'user-1-1': 'b', 'user-1-1-spare': 'a' });
    expect(accepted()).toEqual(both);
    pod.rotate({ 'password-spare': undefined, 'user-1-1-spare': '' });
    expect(accepted()).toEqual([[next], [next], ['b']]);
    expect(pod.ask('CONFIG GET primaryauth')).toBe(`primaryauth\n${next}`.trimEnd());
    expect(JSON.parse(pod.read('run/exporter.json'))).toEqual({ [pod.address]: next });
    expect(pod.run(`${shell} ${pod.path('config/live.sh')} && echo alive`)).toBe('alive');
  });

  test('without a spare the old password stays, and an empty one changes nothing', async () => {
    await pod.start({ auth, users }, { password: old, 'user-1-1': 'a' });
    expect(pod.rotate({ password: next, 'user-1-1': 'b' })).toContain('the new password works beside the old one');
    expect(pod.rotate({ password: third, 'user-1-1': '' })).toContain('is empty');
    expect(pod.accepted('default', old, next, third, '')).toEqual([old, next]);
    expect(pod.accepted('a$(id)*', 'a', 'b', '')).toEqual(['a', 'b']);
  });

  test("a pod starts with both passwords, and keeps the first for the user's own probe", async () => {
    const probes = { liveness: { exec: { command: ['valkey-cli', 'ping'] } } };
    await pod.start({ auth, probes }, { password: old, 'password-spare': next });
    expect(pod.accepted('default', old, next, third)).toEqual([old, next]);
    pod.rotate({ password: third, 'password-spare': undefined });
    expect(pod.accepted('default', old, next, third)).toEqual([old, third]);
  });

  test('an optional password stays so through a rotation', async () => {
    await pod.start({ auth, passwordOptional: true }, { password: old });
    expect(pod.rotate({ password: next })).toContain('in force');
    expect(pod.accepted('default', third)).toEqual([third]);
  });

  test('settings start with the server, change while it runs, and go back when they are removed', async () => {
    const resources = { limits: { memory: '400M' } };
    const config = { hz: 20, save: '900 1', 'client-output-buffer-limit': 'pubsub 1mb 1mb 5', maxmemory: '100m' };
    expect(await pod.start({ resources, config })).toBe('');
    expect(['hz', 'save', 'maxmemory'].map(pod.get)).toEqual(['20', '900 1', '100000000']);
    expect(pod.configure({ resources, config })).toBe('');
    const title = `"{title} it's \\"$(id)\\" é"`;
    const changed = { 'client-output-buffer-limit': 'normal 9 9 9', 'proc-title-template': title, timeout: 77 };
    expect(pod.configure({ config: changed })).toBe('opsynth: took up the changed settings');
    expect(['hz', 'save', 'maxmemory', 'timeout', 'proc-title-template'].map(pod.get)).toEqual([
      '10',
      '3600 1 300 100 60 10000',
      '300000000',
      '77',
      `{title} it's "$(id)" é`,
    ]);
    expect(pod.get('client-output-buffer-limit')).toMatch(/^normal 9 9 9 .* pubsub 33554432 8388608 60$/);
    rmSync(pod.path('config/live.conf'));
    expect(pod.run('follow_settings')).toBe('');
    pod.configure({});
    expect(['timeout', 'proc-title-template'].map(pod.get)).toEqual(['0', '{title} {listen-addr} {server-mode}']);
  });

  test('a refused value is reported, and stops neither the server nor the other settings', async () => {
    const resources = { limits: { memory: '400M' } };
    const log = await pod.start({ resources, config: { 'locale-collate': 'nowhere', hz: 20 } });
    expect(log).toMatch(/^opsynth: the server refuses locale-collate nowhere: Invalid locale name$/);
    pod.configure({ config: { 'locale-collate': 'nowhere', maxmemory: '1gb', hz: 30 } });
    expect(pod.read('run/state.refused')).toMatch(/^maxmemory 1gb: it is above the memory limit.*\nlocale-collate /);
    expect(['hz', 'maxmemory'].map(pod.get)).toEqual(['30', '300000000']);
    pod.configure({ config: { hz: 30 } });
    expect(pod.read('run/state.refused')).toBe('');
  });
}

describeWith(['OPSYNTH_TEST_VALKEY', 'OPSYNTH_TEST_SHELLS'], "a pod's passwords and settings", () => {
  describe.each(setting('OPSYNTH_TEST_SHELLS').split(','))('under %s', againstServer);

  test('a limit of clients can be taken back while the server is full', async () => {
    const pod = new LocalPod('sh');
    const clients = [];
    try {
      await pod.start({ auth }, { password: old });
      expect(pod.configure({ config: { maxclients: 2 } })).toContain('refuses maxclients 2: it leaves no room');
      pod.configure({ config: { maxclients: 8 } });
      await until('the agent holds a connection', () => /connected_clients:2/.test(pod.ask('INFO clients')));
      for (let count = 0; count < 8; count++) clients.push(connect(pod.path('run/valkey.sock')).on('error', () => {}));
      await until('the server is full', () => pod.ask('PING') !== 'PONG');
      expect(pod.configure({})).toBe('');
      await until('the limit is raised', () => pod.get('maxclients') === '10000');
    } finally {
      for (const client of clients) client.destroy();
      await pod.stop();
    }
  }, 60_000);
});
