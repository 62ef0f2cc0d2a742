import type { Schema, ValidationRule } from '../../kubernetes/schema';
import { minorOf } from '../../kubernetes/versions';
import { checkCel } from '../cel/check';
import { times } from '../cel/cost';
import { CelCompileError, parseCel, usesName } from '../cel/syntax';
import { type CelType, celType, maxRequestBytes } from '../cel/types';
import { hasOptionalOldSelf, tryFollowFieldPath } from '../custom/rules';
import type { Site } from './site';

const maxRuleCost = 10_000_000;
export const maxSchemaCost = 100_000_000;
export const costFix =
  'give the lists, maps and strings that it reads, and those above it, a maxItems, maxProperties or maxLength';

const reasons = ['FieldValueInvalid', 'FieldValueForbidden', 'FieldValueRequired', 'FieldValueDuplicate'];

/** Where in a schema its rules stand. */
export interface RulePlace {
  /** Undefined where rules can see nothing. */
  readonly self: CelType | undefined;
  /** How many values of one object can stand here; undefined if a list or a map above has no bound. */
  readonly count: number | undefined;
  /** Whether an old value can be matched with a new one: not so in a list without keys. */
  readonly hasOldSelf: boolean;
}

function checkTexts(rule: ValidationRule, schema: Schema, site: Site): void {
  const hasBreak = (text = ''): boolean => /[\r\n]/.test(text.trim());
  site.at('rule').require(rule.rule?.trim());
  for (const field of ['message', 'messageExpression'] as const) {
    if (rule[field] && !rule[field].trim()) site.at(field).refuse('is blank', 'remove it');
  }
  if (hasBreak(rule.message)) site.at('message').refuse('has a line break', 'write it on one line');
  if (hasBreak(rule.rule) && !rule.message) site.at('message').refuse('a rule of several lines needs one', 'add it');
  site.at('reason').requireOneOf(rule.reason, reasons);
  if (rule.fieldPath && !tryFollowFieldPath(rule.fieldPath, schema)) {
    site
      .at('fieldPath')
      .refuse('leads to no field of this schema', "write it like .a.b or .a['b.c'], with no list positions");
  }
}

/** The expression's estimated cost, or 0 after a report. */
function compile(
  source: string,
  variables: Record<string, CelType>,
  result: 'bool' | 'string',
  count: number,
  site: Site,
): number {
  try {
    const term = parseCel(source);
    if (term instanceof Error) throw term;
    const cost = times(checkCel(term, variables, [result], minorOf(site.reporter.kubernetesVersion)).cost, count);
    if (cost <= maxRuleCost) return cost;
    const factor = cost > 100 * maxRuleCost ? 'over 100' : `at least ${Math.floor((cost / maxRuleCost) * 100) / 100}`;
    const fix =
      /\bstring\(/.test(source) && cost === Infinity ? "string() has no bound: use '%d'.format([…])" : costFix;
    site.refuse(`its estimated cost is ${factor} times the server's limit`, fix, 'cel-cost');
  } catch (error) {
    const { message } = error as Error;
    if (error instanceof CelCompileError) site.refuse(`does not compile: ${message}`, error.fix, 'invalid-cel');
    else if (!(error instanceof RangeError)) throw error;
    else site.reporter.warning({ rule: 'cel-not-evaluated', path: site.path, message: `was not checked: ${message}` });
  }
  return 0;
}

function checkRule(rule: ValidationRule, self: CelType, place: RulePlace, site: Site): number {
  const isOptional = hasOptionalOldSelf(rule, site.reporter);
  const variables = { self, oldSelf: isOptional ? celType('optional', self) : self };
  const count = place.count ?? Math.floor(maxRequestBytes / ((self.minBytes ?? 0) + 1));
  const cost = compile(rule.rule, variables, 'bool', count, site.at('rule'));
  const term = parseCel(rule.rule);
  if (term instanceof Error) return 0;
  if (usesName(term, 'oldSelf')) {
    const fix = 'give each list above it x-kubernetes-list-type: map, or move the rule up';
    if (!place.hasOldSelf) site.at('rule').refuse('oldSelf cannot be matched with self here', fix, 'invalid-cel');
  } else if (
    rule.optionalOldSelf !== undefined &&
    hasOptionalOldSelf({ ...rule, optionalOldSelf: true }, site.reporter)
  ) {
    site.at('optionalOldSelf').refuse('the rule does not use oldSelf', 'remove it');
  }
  if (!rule.messageExpression?.trim()) return cost;
  return cost + compile(rule.messageExpression, variables, 'string', 1, site.at('messageExpression'));
}

/** Checks a schema's x-kubernetes-validations, and returns their estimated cost. */
export function checkCelRules(schema: Schema, place: RulePlace, site: Site): number {
  if (!place.self)
    site.refuse('rules cannot see a value that has no type, or an unusable name', 'give it a type', 'invalid-cel');
  let cost = 0;
  schema['x-kubernetes-validations']?.forEach((rule, index) => {
    checkTexts(rule, schema, site.at(index));
    if (place.self && rule.rule?.trim()) cost += checkRule(rule, place.self, place, site.at(index));
  });
  return cost;
}
