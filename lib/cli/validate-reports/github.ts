import type { FileFinding } from '../../validate/files';
import { formatFinding } from '../../validate/format';
import { type Report, repositoryPathOf, standardInputName, summaryOf } from './report';

// The workflow commands of GitHub Actions, which it shows beside the lines of a pull request.

const escapeMessage = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

function annotationOf(finding: FileFinding): string {
  const { severity, rule, file, line } = finding;
  const isFile = file !== standardInputName;
  const properties = [
    ...(isFile ? [`file=${escapeProperty(repositoryPathOf(file))}`] : []),
    ...(isFile && line !== undefined ? [`line=${line}`] : []),
    `title=opsynth ${rule}`,
  ];
  const place = isFile || line === undefined ? '' : `line ${line} of standard input: `;
  return `::${severity} ${properties.join(',')}::${escapeMessage(place + formatFinding(finding))}`;
}

export function formatGitHub(report: Report): string {
  // Annotations past the first few of a step are shown only in its log, so errors go first.
  const errorsFirst = report.findings.toSorted((left, right) => left.severity.localeCompare(right.severity));
  return [...errorsFirst.map(annotationOf), summaryOf(report)].join('\n');
}
