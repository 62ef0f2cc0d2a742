import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Testing } from 'cdk8s';
import { suppressFindings, validate, Valkey } from '../../lib';
import { allRules, tryFindRule } from '../../lib/cli/rules';
import { dangerKinds } from '../../lib/diff/model';
import { rules as kindRules } from '../../lib/validate/kinds/rules';
import { opsynth } from '../support/cli';
import { configMap, newChart } from '../support/objects';
import { rulesNamedIn } from './rules-in-source';

const lib = join(__dirname, '../../lib');
const names = allRules().map(({ name }) => name);

describe('the catalogue', () => {
  const sources = readdirSync(lib, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts') && !path.startsWith('cli/rules/'))
    .map((path) => readFileSync(join(lib, path), 'utf8'));
  // The one name that is put together as the code runs.
  const late = kindRules.filter((rule) => rule.startsWith('late-'));
  const used = [...rulesNamedIn(sources), ...dangerKinds].flatMap((rule) => (rule === '`late-${made}`' ? late : rule));

  test('has an entry for each rule in lib/', () => {
    expect([...used, ...kindRules].filter((rule) => !names.includes(rule))).toEqual([]);
  });

  test('has no entry that nothing reports, and none twice', () => {
    expect(names.filter((name, index) => !used.includes(name) || names.indexOf(name) !== index)).toEqual([]);
  });

  test('is written in sentences', () => {
    const texts = allRules().flatMap(({ meaning, details, why, fix, suppression, group }) =>
      [meaning, details, why, fix, suppression, group.about].filter((text) => text !== undefined),
    );
    expect(texts.filter((text) => !/^([A-Z`]|opsynth|kubectl).*\.$/.test(text))).toEqual([]);
  });

  test('is not loaded by a synth', () => {
    jest.isolateModules(() => {
      jest.doMock('../../lib/cli/rules', () => {
        throw new Error('the catalogue was loaded');
      });
      const { App } = jest.requireActual('../../lib');
      expect(new App().synthObjects()).toEqual([]);
    });
  });
});

test.each([
  "problems.push({ rule: 'new-rule', message })",
  "const found = { rule: isLate ? 'new-rule' : other }",
  "const rule = 'new-rule'",
  "const { rule = 'new-rule' } = problem",
  "const specialRule = given ?? 'new-rule'",
  "class Report { warn(place, rule) {} }; report.warn('a-place', 'new-rule')",
  "const refuse = (rule) => {}; refuse('new-rule')",
  "class Failure { constructor(at, readonly rule) {} }; new Failure(0, 'new-rule')",
])('the search for rules finds the one in %s', (source) => {
  expect(rulesNamedIn([source])).toEqual(['new-rule']);
});

describe('opsynth explain', () => {
  test('says all that there is to say of a rule, also if it is given in brackets', () => {
    const { status, stdout } = opsynth(['explain', '[late-pod]']);
    const { meaning, details, why, fix, suppression } = tryFindRule('late-pod');
    expect(status).toBe(0);
    expect(stdout).toMatch(/^late-pod \(error\)\n/);
    for (const text of [meaning, details, why, fix, suppression]) expect(stdout.replace(/\s+/g, ' ')).toContain(text);
    expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  });

  test('lists each rule on a line', () => {
    const { status, stdout } = opsynth(['explain']);
    expect([status, [...stdout.matchAll(/^ {2}(\S+) +(error|warning) /gm)].map(([, name]) => name)]).toEqual([
      0,
      names,
    ]);
  });

  test.each([
    ['unkown-feild', "did you mean 'unknown-field'?"],
    ['budget', "did you mean 'budget-blocks-drain' or 'budget-overlap'?"],
    ['constructor', "run 'opsynth explain' for the list"],
  ])('takes %s for a wrong call', (name, advice) => {
    expect(opsynth(['explain', name])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(advice),
    });
  });
});

describe('a report', () => {
  const hint = 'To look up a [rule], run: npx opsynth explain RULE';
  afterEach(() => jest.restoreAllMocks());

  test.each([
    ['our App', ({ app }) => app.synthObjects()],
    ["cdk8s's own synth", ({ chart }) => Testing.synth(chart)],
  ])('of %s names each rule, and ends with how to look it up', (_, synth) => {
    const made = newChart();
    new Valkey(made.chart, 'queue', { auth: 'none', replicas: -1, config: { 'maxmemory-polcy': 'noeviction' } });
    suppressFindings(made.chart, 'invalid-prop');
    expect(() => synth(made)).toThrow(/\[invalid-prop\]\n.*\[store-config\]\nTo look up a \[rule\][^\n]*$/);
  });

  test('of warnings says it once, and not at all if they are suppressed', () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation();
    const { app, chart } = newChart();
    for (const id of ['a', 'b']) new Valkey(chart, id, { auth: 'none' });
    app.synthObjects();
    suppressFindings(app, 'valkey-single-copy');
    app.synthObjects();
    const warning = expect.stringMatching(/\[valkey-single-copy\]$/);
    expect(warn.mock.calls.join('\n').split('\n')).toEqual([warning, warning, hint]);
  });
});

test('the annotation that an entry gives does suppress its rule', () => {
  const [, key, value] = /annotation `(\S+): (\S+)`/.exec(tryFindRule('wrong-type').suppression);
  const object = configMap('a', { port: 80 });
  expect(validate([object])).toMatchObject([{ rule: 'wrong-type' }]);
  expect(validate([{ ...object, metadata: { name: 'a', annotations: { [key]: value } } }])).toEqual([]);
});
