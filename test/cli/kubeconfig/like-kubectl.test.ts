import { execFile } from 'node:child_process';
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { OperatorBundle } from 'opsynth';
import { stringify } from 'yaml';
import { selfSigned } from '../../cluster/valkey-operator/stand-ins';
import { cliArguments } from '../../support/cli';
import { describeWith, setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { configMap, synthesized } from '../plan-fixture';
import { startServers } from './servers';

let servers: Awaited<ReturnType<typeof startServers>>;
let certificate: Record<string, string>;

/** One context, cluster and user, all of one name. The server says that name back. */
function config(name: string, { user = { token: name } as object, cluster = {}, ...rest } = {}) {
  const server = `https://127.0.0.1:${servers.port}`;
  const trust = { 'certificate-authority': 'ca.crt', 'tls-server-name': `${name}.api.test` };
  return {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster: { server, ...trust, ...cluster } }],
    users: [{ name, user }],
    ...rest,
  };
}

const as = (name: string, token = name) => ({ server: name, authorization: `Bearer ${token}` });
const refused = (words: string) => ({ error: expect.stringContaining(words) });
const withUser = (user: object) => ({ a: config('a', { user }) });
const apiVersion = 'client.authentication.k8s.io/v1';
const exec = (more = {}) => ({ apiVersion, command: './plugin', interactiveMode: 'IfAvailable', ...more });
const plugin = `#!/bin/sh
echo "$KUBERNETES_EXEC_INFO" >>"$HOME/runs"
echo "visit the page to log in" >&2
[ "$1" != fail ] || exit 3
[ "$1" != expire ] || [ "$(wc -l <"$HOME/runs")" -gt 1 ] || TOKEN=expired
echo '{"apiVersion":"${apiVersion}","kind":"ExecCredential","status":{"token":"'"\${TOKEN:-plugin}"'"}}'
`;
// This machine under an address that does not count as loopback, for which no proxy would be used.
const far = (more = {}) => ({ a: config('a', { cluster: { server: `https://0.0.0.0:${servers.port}`, ...more } }) });
const proxy = () => `127.0.0.1:${servers.proxyPort}`;
const groups = {
  token: 'a',
  as: 'ann',
  'as-uid': '7',
  'as-groups': ['x', 'y,z'],
  'as-user-extra': { 'a.b/c': ['1', '2'] },
};
const asGroups = {
  ...as('a'),
  'impersonate-user': 'ann',
  'impersonate-uid': '7',
  'impersonate-group': 'x | y,z',
  'impersonate-extra-a.b%2fc': '1 | 2',
};

interface Options {
  /** KUBECONFIG; by default the files in their order. */
  list?: string[];
  env?: () => Record<string, string>;
  flags?: { kubeconfig?: string; context?: string };
  typed?: boolean;
  times?: number;
}

const cases: [title: string, files: () => Record<string, object | string>, expected: object, options?: Options][] = [
  ["the first file's current context", () => ({ a: config('staging'), b: config('production') }), as('staging')],
  ['a later one if the first has none', () => ({ a: config('a', { 'current-context': '' }), b: config('b') }), as('b')],
  ['--context across files', () => ({ a: config('a'), b: config('b') }), as('b'), { flags: { context: 'b' } }],
  ['--kubeconfig alone', () => ({ a: config('a'), b: config('b') }), as('b'), { flags: { kubeconfig: 'b' } }],
  [
    '~/.kube/config',
    () => ({ '.kube/config': config('a', { cluster: { 'certificate-authority': '../ca.crt' } }) }),
    as('a'),
    { list: [] },
  ],
  [
    'a repeated name, whole from the first file',
    () => ({ a: config('a'), b: config('a', { user: { token: 'second', as: 'root' } }) }),
    as('a'),
  ],
  [
    'a context whose cluster and user are in another file',
    () => ({ a: config('a', { clusters: null, users: null }), b: config('a', { contexts: [] }) }),
    as('a'),
  ],
  [
    'missing, empty and repeated files',
    () => ({ a: '', b: config('b') }),
    as('b'),
    { list: ['none', 'a', '', 'b', 'b'] },
  ],
  ['a byte order mark and CRLF', () => ({ a: `\uFEFF${stringify(config('a')).replaceAll('\n', '\r\n')}` }), as('a')],
  ['a key given twice', () => ({ a: `current-context: none\n${stringify(config('a'))}` }), as('a')],
  ['a broken later file', () => ({ a: config('a'), b: 'users: [token: hunter2' }), refused('b:1')],
  [
    'a name twice in one file',
    () => ({ a: config('a', { users: [...config('a').users, ...config('a').users] }) }),
    refused("two users called 'a'"),
  ],
  [
    'a field of the wrong type',
    () => withUser({ token: 'a', as: 'b', 'as-groups': 'x' }),
    refused('as-groups should be a list'),
  ],
  ['a user that no file has', () => ({ a: config('a', { users: config('b').users }) }), refused("the user 'a'")],
  ['tokenFile', () => withUser({ tokenFile: 'token' }), as('a', 'from-file')],
  ['tokenFile before token', () => withUser({ token: 'a', tokenFile: 'token' }), as('a', 'from-file')],
  ['a missing tokenFile', () => withUser({ tokenFile: 'none' }), refused('none')],
  ['a token with a line break', () => withUser({ token: 'hunter2\n' }), refused('line break'), { typed: true }],
  ['a password', () => withUser({ username: 'a', password: 'b' }), { server: 'a', authorization: 'Basic YTpi' }],
  [
    'a client certificate',
    () => withUser({ 'client-certificate': 'tls.crt', 'client-key-data': btoa(certificate['tls.key']) }),
    { server: 'a', certificate: 'test' },
  ],
  ['a certificate without its key', () => withUser({ 'client-certificate': 'tls.crt' }), refused('no client-key')],
  ['impersonation', () => withUser(groups), asGroups],
  ["impersonation in the client's typed calls", () => withUser(groups), asGroups, { typed: true }],
  ['groups without a user', () => withUser({ token: 'a', 'as-groups': ['x'] }), refused('but no as')],
  [
    'a plugin',
    () => withUser({ exec: exec({ env: [{ name: 'TOKEN', value: 'told' }], provideClusterInfo: true }) }),
    as('a', 'told'),
    { times: 3 },
  ],
  ['a token before a plugin', () => withUser({ token: 'a', exec: exec() }), as('a')],
  ['a plugin that fails', () => withUser({ exec: exec({ args: ['fail'] }) }), refused('exit code 3')],
  ['an empty item in env', () => withUser({ exec: exec({ env: [null] }) }), refused('needs a name')],
  ['a missing plugin', () => withUser({ exec: exec({ command: './none', installHint: 'get it' }) }), refused('get it')],
  [
    'a plugin that needs a terminal',
    () => withUser({ exec: exec({ interactiveMode: 'Always' }) }),
    refused('terminal'),
  ],
  [
    'plain HTTP, without credentials',
    () => ({ a: config('a', { cluster: { server: `http://127.0.0.1:${servers.plainPort}` } }) }),
    {},
  ],
  [
    'an unknown authority',
    () => ({ a: config('a', { cluster: { 'certificate-authority': '' } }) }),
    refused('certificate'),
  ],
  ['HTTPS_PROXY', far, { ...as('a'), proxied: true }, { env: () => ({ HTTPS_PROXY: `http://${proxy()}` }) }],
  ['https_proxy without a scheme', far, { ...as('a'), proxied: true }, { env: () => ({ https_proxy: proxy() }) }],
  ['NO_PROXY', far, as('a'), { env: () => ({ HTTPS_PROXY: proxy(), NO_PROXY: 'a.test, 0.0.0.0/8' }) }],
  [
    'a proxy-url that is no URL',
    () => ({ a: config('a', { cluster: { 'proxy-url': proxy() } }) }),
    refused('proxy-url'),
  ],
  ['no proxy for loopback', () => ({ a: config('a') }), as('a'), { env: () => ({ HTTPS_PROXY: proxy() }) }],
  [
    'proxy-url',
    () => far({ 'proxy-url': `http://${proxy()}` }),
    { ...as('a'), proxied: true },
    { env: () => ({ NO_PROXY: '*' }) },
  ],
];

function run(program: string, args: string[], env: object) {
  return new Promise<{ ok: boolean; stdout: string; stderr: string }>((resolve) => {
    const options = { env: { PATH: process.env.PATH, ...env } };
    execFile(program, args, options, (error, stdout, stderr) => resolve({ ok: !error, stdout, stderr })).stdin.end();
  });
}

function callOf(
  files: Record<string, object | string>,
  { list = Object.keys(files), env, flags, ...rest }: Options = {},
) {
  const texts = Object.entries(files).map(([name, each]) => [name, typeof each === 'string' ? each : stringify(each)]);
  const home = temporaryFolder({
    ...certificate,
    plugin,
    runs: '',
    token: 'from-file\n',
    ...Object.fromEntries(texts),
  });
  chmodSync(join(home, 'plugin'), 0o755);
  const pathOf = (name?: string) => name && join(home, name);
  const takeRuns = () => {
    const lines = readFileSync(pathOf('runs'), { encoding: 'utf8', flag: 'a+' }).split('\n').filter(Boolean);
    rmSync(pathOf('runs'));
    return lines.map((line) => JSON.parse(line));
  };
  return {
    env: { HOME: home, KUBECONFIG: list.map(pathOf).join(delimiter), ...env?.() },
    flags: { ...flags, kubeconfig: pathOf(flags?.kubeconfig) },
    takeRuns,
    ...rest,
  };
}

async function ours(calls: object[]) {
  const args = ['--require', require.resolve('tsx/cjs'), join(__dirname, 'call.ts'), JSON.stringify(calls)];
  const { stdout, stderr } = await run(process.execPath, args, {});
  return { answers: JSON.parse(stdout), stderr };
}

describeWith(['OPSYNTH_TEST_KUBECTL'], 'a kubeconfig is read as kubectl reads it', () => {
  let calls: ReturnType<typeof callOf>[];
  let result: Awaited<ReturnType<typeof ours>>;

  beforeAll(async () => {
    certificate = selfSigned('*.api.test');
    servers = await startServers(certificate);
    calls = cases.map(([, files, , options]) => callOf(files(), options));
    calls.push(callOf(withUser({ exec: exec({ args: ['expire'] }) }), { times: 5 }));
    result = await ours(calls);
  });
  afterAll(() => servers.close());

  test.each(cases.map(([title, , expected], index) => ({ title, expected, index })))(
    '$title',
    async ({ expected, index }) => {
      const { env, flags, takeRuns } = calls[index];
      const ourRuns = takeRuns();
      const args = Object.entries(flags).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []));
      const theirs = await run(setting('OPSYNTH_TEST_KUBECTL'), ['get', '--raw', '/version', ...args], env);
      expect(theirs.ok ? JSON.parse(JSON.parse(theirs.stdout).gitVersion) : 'refused').toEqual(
        'error' in expected ? 'refused' : expected,
      );
      expect(result.answers[index]).toEqual(expected);
      expect(ourRuns).toEqual(takeRuns().slice(0, 1));
    },
  );

  test("a plugin's words reach the user, and no mistake quotes a token", () => {
    expect(result.stderr).toContain('visit the page to log in');
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });

  test('a plugin runs once more when its token is refused, however many requests it has failed', () => {
    expect([result.answers.at(-1), calls.at(-1).takeRuns().length]).toEqual([as('a', 'plugin'), 2]);
  });

  test('plan run names the first context and its server before it does anything', async () => {
    const folder = synthesized((chart) => new OperatorBundle(chart, 'a').addObject(configMap('a')));
    const { env } = callOf({ a: config('staging'), b: config('production') });
    const { stdout } = await run(
      process.execPath,
      [...cliArguments, 'plan', 'run', 'deploy', folder, '--dry-run'],
      env,
    );
    expect(stdout).toMatch(new RegExp(`^Cluster staging at https://127.0.0.1:${servers.port}`));
  });
});
