import type { FieldPath } from '../../kubernetes/field-path';
import { own } from '../../kubernetes/json';
import type { Schema, ValidationRule } from '../../kubernetes/schema';
import { minorOf } from '../../kubernetes/versions';
import { celRuntime } from '../cel';
import type { Variables } from '../cel/runtime';
import { parseCel, usesName } from '../cel/syntax';
import type { Reporter } from '../report';

const firstMinorWithOptionalOldSelf = 30;

/** Whether `oldSelf` is an optional in this rule, which then runs on create too. */
export function hasOptionalOldSelf(rule: ValidationRule, reporter: Reporter): boolean {
  return rule.optionalOldSelf === true && minorOf(reporter.kubernetesVersion) >= firstMinorWithOptionalOldSelf;
}

/** Follows a path such as `.a['b.c']` through a schema; undefined if it is malformed or leads nowhere. */
export function tryFollowFieldPath(text: string, schema: Schema): { path: string[]; schema: Schema } | undefined {
  const path: string[] = [];
  let [current, length] = [schema as Schema | boolean | undefined, 0];
  for (const [step, plain, quoted = ''] of text.matchAll(/\.([^.[\]]+)|\['((?:\\.|[^\\'])*)'\]/gy)) {
    if (typeof current !== 'object') return undefined;
    const name = plain ?? quoted.replace(/\\(.)/g, '$1');
    current = current.properties ? own(current.properties, name) : current.additionalProperties;
    path.push(name);
    length += step.length;
  }
  if (length < text.length || current === undefined) return undefined;
  return { path, schema: typeof current === 'object' ? current : {} };
}

function isTransition({ rule = '' }: ValidationRule): boolean {
  if (!rule.includes('oldSelf')) return false;
  const term = parseCel(rule);
  return term instanceof Error || usesName(term, 'oldSelf');
}

function messageOf(rule: ValidationRule, variables: Variables): string {
  const term = rule.messageExpression ? parseCel(rule.messageExpression) : undefined;
  const made = term && !(term instanceof Error) ? celRuntime().run(term, variables).value : undefined;
  const message = typeof made === 'string' && !/[\r\n]/.test(made.trim()) ? made.trim() : '';
  return message || rule.message?.trim() || `breaks the rule ${quote(rule)}`;
}

function quote({ rule }: ValidationRule): string {
  return `\`${rule.trim().replace(/\s*\n\s*/g, ' ')}\``;
}

/** A value and the schema whose rules it must meet. */
export interface Subject {
  readonly value: unknown;
  readonly schema: Schema;
  readonly path: FieldPath;
  readonly isResource: boolean;
}

function evaluate(rule: ValidationRule, subject: Subject, old: unknown, reporter: Reporter): void {
  const { value, schema, path, isResource } = subject;
  const { optional, run, toCelValue } = celRuntime();
  const doubt = (reason: string): void => {
    const message = `the rule ${quote(rule)} was not checked: ${reason}`;
    reporter.warning({ rule: 'cel-not-evaluated', path, message, fix: 'try the object with kubectl --dry-run=server' });
  };
  const term = parseCel(rule.rule);
  if (term instanceof Error) return doubt(term.message);
  let variables: Variables;
  try {
    const oldSelf = old === undefined ? undefined : toCelValue(old, schema, isResource);
    const self = toCelValue(value, schema, isResource);
    variables = { self, oldSelf: hasOptionalOldSelf(rule, reporter) ? optional(oldSelf) : (oldSelf ?? null) };
  } catch (error) {
    return doubt((error as Error).message);
  }
  const outcome = run(term, variables);
  if (outcome.value === true) return;
  if (outcome.failure !== undefined) {
    const message = `the rule ${quote(rule)}${rule.message ? ` (${rule.message})` : ''} fails with "${outcome.failure}"`;
    const fix = outcome.failure.startsWith('no such key') ? 'set that field' : undefined;
    return reporter.error({ rule: 'cel-rule', path, message, fix });
  }
  if (outcome.value !== false) return doubt(outcome.doubt ?? 'it gives no bool');
  const below = rule.fieldPath ? tryFollowFieldPath(rule.fieldPath, schema)?.path : undefined;
  reporter.error({ rule: 'cel-rule', path: [...path, ...(below ?? [])], message: messageOf(rule, variables) });
}

/** The rules that the server runs when an object is created. */
export function checkRules(subject: Subject, reporter: Reporter): void {
  for (const rule of subject.schema['x-kubernetes-validations'] ?? []) {
    if (!rule.rule?.trim()) continue;
    if (!isTransition(rule) || hasOptionalOldSelf(rule, reporter)) evaluate(rule, subject, undefined, reporter);
  }
}

/** The rules that compare a value with the one it replaces. */
export function checkTransitionRules(subject: Subject, old: unknown, reporter: Reporter): void {
  for (const rule of subject.schema['x-kubernetes-validations'] ?? []) {
    if (isTransition(rule) && (old != null || hasOptionalOldSelf(rule, reporter))) {
      evaluate(rule, subject, old ?? undefined, reporter);
    }
  }
}
