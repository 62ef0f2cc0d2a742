import { opsynth } from '../support/cli';
import { temporaryFolder } from '../support/temporary';
import { thing, thingCrd } from '../validate/engine/support';

const cwd = temporaryFolder({
  'bad/a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  port: 80\n',
  'bad/b.yaml': 'a: b: c',
  'crd.json': JSON.stringify(thingCrd({ type: 'integer' })),
});

test('errors are listed by file and line, and exit with 1', () => {
  const { status, stdout } = opsynth(['validate', 'bad'], { cwd });
  expect(stdout.split('\n')).toEqual([
    'bad/a.yaml:5: error: ConfigMap a: data.port is 80; must be a string, not a number; put it in quotes [wrong-type]',
    expect.stringMatching(/^bad\/b.yaml:1: error: a mapping cannot start here.*\[syntax\]$/),
    'To look up a [rule], run: npx opsynth explain RULE',
    '1 object checked for Kubernetes 1.34: 2 errors, 0 warnings',
    '',
  ]);
  expect(status).toBe(1);
});

test('warnings alone exit with 0', () => {
  const { status, stdout } = opsynth(['validate', '-'], { input: JSON.stringify(thing('a')) });
  expect(stdout).toMatch(/^<stdin>:1: warning: .*\[no-schema\]/);
  expect(status).toBe(0);
});

test('--crd gives schemas, --kubernetes the target, and --format json a report', () => {
  const args = ['validate', '--crd', 'crd.json', '--kubernetes', '1.30', '--format', 'json'];
  const { stdout } = opsynth(args, { cwd, input: JSON.stringify(thing('7')) });
  expect(JSON.parse(stdout)).toEqual({
    formatVersion: 1,
    kubernetesVersion: '1.30',
    objects: 1,
    skipped: [],
    findings: [
      {
        severity: 'error',
        rule: 'wrong-type',
        object: 'Thing default/a',
        field: 'spec',
        message: 'must be a whole number, not a string',
        value: '7',
        fix: 'remove the quotes',
        file: '<stdin>',
        line: 1,
      },
    ],
  });
});

test.each([
  [['absent.yaml'], 'no such file or folder: absent.yaml'],
  [['bad', '--kubernetes', '1.3'], "--kubernetes is '1.3'"],
  [['bad', '--crd', 'bad/a.yaml'], 'holds no CustomResourceDefinition'],
  [['-'], 'found no objects'],
])('the wrong call %j exits with 2', (args, message) => {
  const { status, stderr } = opsynth(['validate', ...args], { cwd, input: '' });
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test('--strict fails on a warning, in any format', () => {
  const { status, stdout } = opsynth(['validate', '--strict', '--format', 'sarif'], {
    input: JSON.stringify(thing('a')),
  });
  expect(JSON.parse(stdout)).toMatchObject({ version: '2.1.0', runs: [{ results: [{ level: 'warning' }] }] });
  expect(status).toBe(1);
});
