import { formatValue } from '../kubernetes/problem';
import type { Finding } from './finding';

/** Stands once in each report that people read. */
export const lookUpHint = 'To look up a [rule], run: npx opsynth explain RULE';

/** A finding without its object and rule: `spec.replicas is -1; must not be negative; use 0 or more`. */
export function describeFinding({ field, value, message, fix }: Finding): string {
  const subject = field === '' ? '' : `${field}${value === undefined ? ':' : ` is ${formatValue(value)};`} `;
  return `${subject}${message}${fix === undefined ? '' : `; ${fix}`}`;
}

/** Keys and names come from files, and must neither break the line nor steer the terminal. */
export function oneLine(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** `Deployment shop/web: spec.replicas is -1; must not be negative; use 0 or more [rule]` */
export function formatFinding(finding: Finding): string {
  return oneLine(`${finding.object === '' ? '' : `${finding.object}: `}${describeFinding(finding)} [${finding.rule}]`);
}
