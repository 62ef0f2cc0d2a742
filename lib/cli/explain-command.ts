import type { Command } from 'commander';
import { formatValue } from '../kubernetes/problem';
import { nearest } from '../kubernetes/suggest';
import { allRules, paragraphsOf, type Rule, ruleGroups, rulesIn, tryFindRule } from './rules';

const width = 80;

/** Code in backticks stays on one line, so that it can be copied. */
function wrapped(text: string, indent: string): string {
  const lines: string[] = [];
  for (const word of text.match(/(?:`[^`]*`|\S)+/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(indent + word);
  }
  return lines.join('\n');
}

function formatRule(rule: Rule): string {
  const paragraphs = [...paragraphsOf(rule), [`About this group: ${rule.group.title}`, rule.group.about] as const];
  return [
    `${rule.name} (${rule.severity})`,
    ...paragraphs.map(([label, text]) => `${label}\n${wrapped(text, '  ')}`),
  ].join('\n\n');
}

/** One line for each rule, so that the list can be searched with grep. */
function formatList(): string {
  const groups = ruleGroups().map((group) => {
    const rules = rulesIn(group);
    const longest = Math.max(...rules.map(({ name }) => name.length));
    const lines = rules.map((rule) => `  ${rule.name.padEnd(longest)}  ${rule.severity.padEnd(7)}  ${rule.meaning}`);
    return [group.title, ...lines].join('\n');
  });
  return [...groups, 'To read about one of them, run: opsynth explain RULE'].join('\n\n');
}

function adviceOn(name: string): string {
  const names = allRules().map((rule) => rule.name);
  const close = nearest(name, names);
  const containing = name.length < 3 ? [] : names.filter((each) => each.includes(name));
  const guesses = containing.length > 0 ? containing : close ? [close] : [];
  return guesses.length > 0
    ? `did you mean ${guesses.map((each) => `'${each}'`).join(' or ')}?`
    : "run 'opsynth explain' for the list; a construct from another library may have rules of its own";
}

function run(given: string | undefined, _options: object, command: Command): void {
  if (given === undefined) return console.log(formatList());
  // A finding shows its rule in brackets, which may be copied with it.
  const name = given.replace(/^\[(.*)\]$/, '$1').toLowerCase();
  const rule = tryFindRule(name);
  if (!rule) command.error(`error: opsynth has no rule ${formatValue(given)}; ${adviceOn(name)}`);
  console.log(formatRule(rule));
}

export function configure(command: Command): void {
  command
    .argument('[RULE]', 'the name in brackets at the end of a finding; without it, all rules are listed')
    .addHelpText(
      'after',
      '\nIt says what the rule means, why it matters, how to fix it and how to suppress\n' +
        'it. It also knows the dangers that diff names.\n\nIt exits with 0, or with 2 if there is no such rule.',
    )
    .action(run);
}
