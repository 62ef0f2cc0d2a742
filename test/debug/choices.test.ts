import { debugContainer, whyStuck } from '../../lib/cluster/debug/container';
import { parseProfiles } from '../../lib/cluster/debug/find-profiles';
import { launchSettings } from '../../lib/cluster/debug/launch-settings';
import { chooseProcess, parseProcess } from '../../lib/cluster/debug/processes';
import { chooseTarget } from '../../lib/cluster/debug/target';
import { resolveProfiles } from '../../lib/squash/profiles';

describe('chooseProcess', () => {
  const choose = (lines: string[], wanted?: string) => chooseProcess(lines.map(parseProcess), wanted).pid;

  test.each([
    { rule: 'passes over shells and inits', lines: ['1 0 unknown tini', '7 0 unknown sh', '8 0 unknown api'], pid: 8 },
    { rule: "keeps to the target's cgroup", lines: ['7 0 unknown envoy', '9 0 target api'], pid: 9 },
    { rule: 'takes an id', lines: ['1 0 target api', '9 0 target api'], wanted: '9', pid: 9 },
    {
      rule: 'takes a long path',
      lines: ['1 0 target a', '2 0 target payments-gatewa'],
      wanted: '/bin/payments-gateway',
      pid: 2,
    },
  ])('$rule', ({ lines, wanted, pid }) => expect(choose(lines, wanted)).toBe(pid));

  test('never guesses among several, and leaves a traced one alone', () => {
    expect(() => choose(['1 0 target api', '9 0 target my worker'])).toThrow('one of: 1 (api), 9 (my worker)');
    expect(() => choose(['1 0 target api'], 'web')).toThrow("there is no process 'web'");
    expect(() => choose(['1 30 target api'])).toThrow('already has a debugger');
  });
});

describe('chooseTarget', () => {
  const pod = {
    metadata: { name: 'api', namespace: 'shop', annotations: { 'kubectl.kubernetes.io/default-container': 'app' } },
    spec: {
      securityContext: { runAsUser: 1, runAsGroup: 2 },
      containers: [{ name: 'proxy' }, { name: 'app', securityContext: { runAsUser: 3 }, livenessProbe: {} }],
    },
    status: {
      containerStatuses: [
        { name: 'proxy', state: { waiting: { reason: 'CrashLoopBackOff' } } },
        { name: 'app', state: { running: {} }, containerID: 'containerd://abc' },
      ],
    },
  };

  test("takes kubectl's default container, with its user and its probe's patience", () => {
    expect(chooseTarget(pod)).toEqual({ name: 'app', id: 'abc', user: 3, group: 2, livenessSeconds: 21 });
  });

  test('refuses one that is missing or not running', () => {
    expect(() => chooseTarget(pod, 'ap')).toThrow("did you mean 'app'?");
    expect(() => chooseTarget(pod, 'proxy')).toThrow('is not running (CrashLoopBackOff)');
  });
});

test("--same-user needs to know the program's user", () => {
  const profile = { debugger: 'dlv', port: 1, image: 'a', sameUser: true } as const;
  expect(() => debugContainer(profile, { name: 'app', id: 'abc' })).toThrow('set its runAsUser');
});

test('a container that cannot start is told from one that is starting', () => {
  expect(whyStuck({ waiting: { reason: 'ContainerCreating' } })).toBeUndefined();
  expect(whyStuck({ waiting: { reason: 'ErrImagePull', message: 'not found' } })).toBe('ErrImagePull: not found');
  expect(whyStuck({ terminated: { exitCode: 128, message: 'no sh' } })).toContain('no sh');
});

test.each([
  [undefined, 'is missing or is not JSON'],
  ['{"version":2}', 'upgrade opsynth'],
  ['{"version":1,"profiles":{"dlv":{"port":"x"}}}', "ConfigMap a/b: profiles.dlv.port is 'x'"],
])('stored profiles %j are refused', (text, message) => {
  expect(() => parseProfiles(text, 'ConfigMap a/b')).toThrow(message);
});

test('each debugger has launch settings', () => {
  const profiles = Object.values(resolveProfiles());
  expect(profiles.map((each) => launchSettings({ ...each, sourceRoot: '/src' }, 'shop/api', 4000))).toMatchSnapshot();
});
