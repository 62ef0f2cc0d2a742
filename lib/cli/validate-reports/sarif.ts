import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { FileFinding } from '../../validate/files';
import { formatFinding } from '../../validate/format';
import { paragraphsOf, tryFindRule } from '../rules';
import { type Report, repositoryPathOf } from './report';

function uriOf(file: string): string {
  const path = repositoryPathOf(file);
  return isAbsolute(path) ? pathToFileURL(path).href : path.split('/').map(encodeURIComponent).join('/');
}

function locationOf({ file, line = 1, object, field }: FileFinding): object {
  const name = { name: object, fullyQualifiedName: field === '' ? object : `${object}: ${field}`, kind: 'resource' };
  return {
    physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line } },
    ...(object !== '' && { logicalLocations: [name] }),
  };
}

function descriptorOf(id: string): object {
  const rule = tryFindRule(id);
  if (!rule) return { id };
  const help = (mark: string): string =>
    paragraphsOf(rule)
      .map(([label, text]) => `${mark}${label}:${mark} ${text}`)
      .join('\n\n');
  return {
    id,
    shortDescription: { text: rule.meaning },
    fullDescription: { text: `${rule.meaning} ${rule.why}` },
    help: { text: help(''), markdown: help('**') },
    defaultConfiguration: { level: rule.severity },
  };
}

/** SARIF 2.1.0, for code scanning. */
export function formatSarif({ findings, kubernetesVersion }: Report): string {
  const rules = [...new Set(findings.map(({ rule }) => rule))].sort();
  const run = {
    tool: { driver: { name: 'opsynth', rules: rules.map(descriptorOf) } },
    properties: { kubernetesVersion },
    results: findings.map((finding) => ({
      ruleId: finding.rule,
      ruleIndex: rules.indexOf(finding.rule),
      level: finding.severity,
      message: { text: formatFinding(finding) },
      locations: [locationOf(finding)],
    })),
  };
  const $schema = 'https://json.schemastore.org/sarif-2.1.0.json';
  return JSON.stringify({ $schema, version: '2.1.0', runs: [run] }, undefined, 2);
}
