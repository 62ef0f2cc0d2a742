import { formatFinding, lookUpHint, oneLine } from '../../validate/format';
import { placeOf, type Report, summaryOf } from './report';

export function formatText(report: Report): string {
  return [
    ...report.findings.map((finding) => `${placeOf(finding)}: ${finding.severity}: ${formatFinding(finding)}`),
    ...report.set.skipped.map((path) => `${oneLine(path)}: skipped: it holds no manifests`),
    ...(report.findings.length > 0 ? [lookUpHint] : []),
    summaryOf(report),
  ].join('\n');
}

export function formatJson({ findings, set, kubernetesVersion }: Report): string {
  const report = {
    formatVersion: 1,
    kubernetesVersion,
    objects: set.manifests.length,
    skipped: set.skipped,
    findings: findings.map(({ source, ...finding }) => finding),
  };
  return JSON.stringify(report, undefined, 2);
}
