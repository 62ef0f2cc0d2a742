// The catalogue of rules. Only the command line loads it, so that a synth does not pay for the text.
import { betweenObjects } from './between-objects';
import { doubtfulFields, lateFailures, refusedFields } from './built-in-kinds';
import { constructs } from './constructs';
import { customResources } from './custom-resources';
import { dangers } from './dangers';
import type { RuleEntry, RuleGroup } from './entry';
import { files } from './files';
import { imports } from './imports';
import { outputs } from './outputs';
import { products } from './products';
import { schemas } from './schemas';
import { storeSettings } from './store-settings';

export interface Rule extends RuleEntry {
  readonly name: string;
  readonly group: RuleGroup;
  readonly suppression: string;
}

export const ruleGroups = (): RuleGroup[] => [
  constructs,
  storeSettings,
  products,
  schemas,
  refusedFields,
  lateFailures,
  doubtfulFields,
  betweenObjects,
  customResources,
  files,
  outputs,
  imports,
  dangers,
];

function usualSuppression(name: string, { subject }: RuleGroup): string {
  if (subject === 'change')
    return `Give \`opsynth diff\` the option \`--allow ${name}\`. It still lists the danger, but no longer fails on it.`;
  const call = `\`suppressFindings(construct, '${name}')\``;
  return subject === 'object'
    ? `Give the object the annotation \`opsynth.dev/suppress: ${name}\`, or in a program call ${call}.`
    : `Call ${call} on the construct that the finding names, or on one above it.`;
}

export function rulesIn(group: RuleGroup): Rule[] {
  return Object.entries(group.rules).map(([name, entry]) => ({
    suppression: usualSuppression(name, group),
    ...entry,
    name,
    group,
  }));
}

export const allRules = (): Rule[] => ruleGroups().flatMap(rulesIn);

export const tryFindRule = (name: string): Rule | undefined => allRules().find((rule) => rule.name === name);

/** What there is to say of a rule, as labelled paragraphs. */
export function paragraphsOf({ meaning, details, why, fix, suppression }: Rule): [label: string, text: string][] {
  return [
    ['What it means', details ? `${meaning} ${details}` : meaning],
    ['Why it matters', why],
    ['How to fix it', fix],
    ['How to suppress it', suppression],
  ];
}
