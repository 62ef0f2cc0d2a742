import { join } from 'node:path';
import { tryFindRule } from '../../lib/cli/rules';
import { formatGitHub } from '../../lib/cli/validate-reports/github';
import { formatJUnit } from '../../lib/cli/validate-reports/junit';
import { formatSarif } from '../../lib/cli/validate-reports/sarif';
import { validateFiles } from '../../lib/validate/files';
import { addManifests, type ManifestSet } from '../../lib/yaml/manifest-files';

const good = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: good}\n';
const wrong = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  port: 80\n';
const doubtful = 'apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: b}\n';

function reportOn(files: Record<string, string>, isStrict = false) {
  const set: ManifestSet = { manifests: [], problems: [], skipped: [] };
  for (const [file, text] of Object.entries(files)) addManifests(set, Buffer.from(text), file);
  return { set, findings: validateFiles(set, {}), kubernetesVersion: '1.34', isStrict };
}

const { GITHUB_WORKSPACE } = process.env;
beforeEach(() => delete process.env.GITHUB_WORKSPACE);
afterAll(() => GITHUB_WORKSPACE && (process.env.GITHUB_WORKSPACE = GITHUB_WORKSPACE));

describe('GitHub annotations', () => {
  test('have file and line, with errors first', () => {
    expect(formatGitHub(reportOn({ 'a.yaml': doubtful, './dist/50%,b:c.yaml': wrong })).split('\n')).toEqual([
      '::error file=dist/50%25%2Cb%3Ac.yaml,line=5,title=opsynth wrong-type::ConfigMap a: data.port is 80; must be a string, not a number; put it in quotes [wrong-type]',
      expect.stringMatching(/^::warning file=a.yaml,line=2,title=opsynth no-schema::Thing b: /),
      '2 objects checked for Kubernetes 1.34: 1 error, 1 warning',
    ]);
  });

  test("start at the workflow's checkout", () => {
    process.env.GITHUB_WORKSPACE = '/checkout';
    expect(formatGitHub(reportOn({ '/checkout/dist/a.yaml': wrong }))).toMatch(/^::error file=dist\/a.yaml,/);
  });

  test('name no file for standard input', () => {
    expect(formatGitHub(reportOn({ '<stdin>': wrong }))).toMatch(
      /^::error title=opsynth wrong-type::line 5 of standard input: /,
    );
  });

  test('keep a line break in a name from starting another command', () => {
    const text = formatGitHub(reportOn({ 'a\n::notice::x.yaml': wrong.replace('port', '"b\\n::notice::"') }));
    expect(text.split('\n').filter((line) => !line.startsWith('::error '))).toHaveLength(1);
  });
});

describe('SARIF', () => {
  const runOn = (files: Record<string, string>) => JSON.parse(formatSarif(reportOn(files))).runs[0];

  test('has a result for each finding, with its rule, file and line', () => {
    const inside = join(process.cwd(), 'my dist/a#1.yaml');
    const { tool, results } = runOn({ [inside]: wrong, 'b.yaml': doubtful, '/elsewhere/c.yaml': 'a: b: c' });
    const lines = results.map(({ ruleId, ruleIndex, level, locations: [{ physicalLocation }] }) => {
      expect(tool.driver.rules[ruleIndex]).toMatchObject({
        id: ruleId,
        shortDescription: { text: tryFindRule(ruleId).meaning },
        help: { text: expect.stringContaining(tryFindRule(ruleId).fix) },
      });
      return `${level} ${ruleId} ${physicalLocation.artifactLocation.uri} ${physicalLocation.region.startLine}`;
    });
    expect(lines.sort()).toEqual([
      'error syntax file:///elsewhere/c.yaml 1',
      'error wrong-type my%20dist/a%231.yaml 5',
      'warning no-schema b.yaml 2',
    ]);
  });

  test('has an empty list for a clean run, which closes earlier alerts', () => {
    expect(runOn({ 'a.yaml': good }).results).toEqual([]);
  });
});

describe('JUnit', () => {
  const files = { 'a.yaml': `${good}---\n${wrong}`, 'b.yaml': doubtful, 'c.yaml': 'a: b: c' };

  test('has a test for each object, and one for what could not be read', () => {
    const xml = formatJUnit(reportOn(files));
    expect(xml).toContain('<testsuites name="opsynth validate" tests="4" failures="2" errors="0">');
    expect(xml).toContain('<testcase classname="a.yaml" name="ConfigMap good" file="a.yaml" line="1"/>');
    expect(xml).toMatch(/name="ConfigMap a" file="a.yaml" line="9"><failure type="wrong-type" [^>]*>a.yaml:9: error: /);
    expect(xml).toMatch(/name="Thing b"[^>]*><system-out>b.yaml:2: warning: /);
    expect(xml).toMatch(/name="reading c.yaml:1"[^>]*><failure type="syntax"/);
  });

  test('counts a warning as a failure if it is strict', () => {
    expect(formatJUnit(reportOn(files, true))).toContain('tests="4" failures="3"');
  });

  test('escapes markup, and what XML cannot hold', () => {
    const xml = formatJUnit(reportOn({ 'a.yaml': good.replace('good', '"<&\\"\\x01\\uFFFF"') }));
    expect(xml).toContain('name="ConfigMap &#60;&#38;&#34;\\x01\uFFFD"');
  });
});
