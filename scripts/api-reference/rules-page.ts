import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { paragraphsOf, type Rule, ruleGroups, rulesIn } from '../../lib/cli/rules';
import { blocks, code, generatedFrom, link, table } from './markdown';

const part = (name: string): string => readFileSync(join(__dirname, `rules-${name}.md`), 'utf8').trim();

/** How most rules are suppressed is said once, at the top. */
function sectionOf(rule: Rule): string {
  const isUsual = rule.group.rules[rule.name]?.suppression === undefined;
  const paragraphs = paragraphsOf(rule).filter(([, text]) => !isUsual || text !== rule.suppression);
  const lines = paragraphs.map(([label, text]) => `- **${label}:** ${text}`);
  return blocks(`### ${rule.name}`, [`- **Severity:** ${rule.severity}`, ...lines].join('\n'));
}

export function rulesPage(): string {
  const groups = ruleGroups();
  const contents = groups.map((group) => [
    link(group.title),
    rulesIn(group)
      .map(({ name }) => link(code(name)))
      .join(', '),
  ]);
  return blocks(
    '# Rules',
    generatedFrom('lib/cli/rules/ and scripts/api-reference/rules-*.md'),
    part('intro'),
    '## All rules',
    table(['Group', 'Rules'], contents),
    ...groups.flatMap((group) => [`## ${group.title}`, group.about, ...rulesIn(group).map(sectionOf)]),
    part('appendix'),
  );
}
