import { append } from '../../kubernetes/json';
import type { FileFinding } from '../../validate/files';
import { formatFinding, oneLine } from '../../validate/format';
import { describeLoosely } from '../../validate/object-reporter';
import { fails, placeOf, type Report, repositoryPathOf } from './report';

// A suite for each file, and a test for each object in it.

interface Case {
  readonly name: string;
  readonly line?: number;
  readonly findings: readonly FileFinding[];
}

/** XML has no way to write some characters at all. */
function escaped(text: string): string {
  return oneLine(text)
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element(name: string, attributes: Record<string, string | number | undefined>, content = ''): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const start = [name, ...given.map(([key, value]) => `${key}="${escaped(String(value))}"`)].join(' ');
  return content === '' ? `<${start}/>` : `<${start}>${content}</${name}>`;
}

const onLines = (elements: readonly string[]): string => `\n${elements.join('\n')}\n`;

function casesByFile({ findings, set }: Report): Map<string, Case[]> {
  const bySource = new Map<unknown, FileFinding[]>();
  for (const finding of findings) append(bySource, finding.source, finding);
  const files = new Map<string, Case[]>();
  for (const source of set.manifests) {
    const name = describeLoosely(source.object);
    append(files, source.file, { name, line: source.lineOf([]), findings: bySource.get(source) ?? [] });
  }
  for (const finding of bySource.get(undefined) ?? []) {
    append(files, finding.file, { name: `reading ${placeOf(finding)}`, line: finding.line, findings: [finding] });
  }
  return files;
}

function formatCase({ name, line, findings }: Case, file: string, report: Report): string {
  const listOf = (some: readonly FileFinding[]): string =>
    some.map((each) => escaped(`${placeOf(each)}: ${each.severity}: ${formatFinding(each)}`)).join('\n');
  const [failing = [], passing = []] = [true, false].map((is) => findings.filter((each) => fails(each, report) === is));
  const [first] = failing;
  const failure = first ? element('failure', { type: first.rule, message: formatFinding(first) }, listOf(failing)) : '';
  const output = passing.length > 0 ? element('system-out', {}, listOf(passing)) : '';
  return element('testcase', { classname: file, name, file, line: first?.line ?? line }, failure + output);
}

export function formatJUnit(report: Report): string {
  const totalsOf = (cases: readonly Case[]): Record<string, number> => ({
    tests: cases.length,
    failures: cases.filter(({ findings }) => findings.some((each) => fails(each, report))).length,
    errors: 0,
  });
  const files = casesByFile(report);
  const suites = [...files].map(([file, cases]) => {
    const name = repositoryPathOf(file);
    return element(
      'testsuite',
      { name, ...totalsOf(cases) },
      onLines(cases.map((each) => formatCase(each, name, report))),
    );
  });
  const all = element(
    'testsuites',
    { name: 'opsynth validate', ...totalsOf([...files.values()].flat()) },
    onLines(suites),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${all}`;
}
