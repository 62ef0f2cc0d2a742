import { formatPath } from '../kubernetes/field-path';
import { formatValue } from '../kubernetes/problem';
import { oneLine } from '../validate/format';
import { dangerKinds, type FieldChange, type ObjectChange } from './model';

const signs = { added: '+', removed: '-', changed: '~' };

// A changed CRD can differ in thousands of fields; Git shows the rest.
const maxFields = 20;

function shown(value: unknown): string {
  if (value === undefined) return '(none)';
  const lines = typeof value === 'string' ? value.trimEnd().split('\n').length : 1;
  return lines > 1 ? `(${lines} lines)` : formatValue(value);
}

function formatField({ path, before, after }: FieldChange, isSecret: boolean): string {
  const what = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  const isOpaque = isSecret || shown(before) === shown(after);
  return `${formatPath(path)}: ${isOpaque ? what : `${shown(before)} -> ${shown(after)}`}`;
}

function detailLines({ object, change, fields, isSecret }: ObjectChange): string[] {
  const more = fields.length > maxFields ? [`and ${fields.length - maxFields} more fields`] : [];
  const details = [...fields.slice(0, maxFields).map((field) => formatField(field, isSecret)), ...more];
  return [`${signs[change]} ${object}`, ...details.map((line) => `    ${line}`)].map(oneLine);
}

function summaryOf(changes: readonly ObjectChange[]): string {
  if (changes.length === 0) return 'No object differs.';
  const counts = Object.keys(signs).map((kind) => `${changes.filter(({ change }) => change === kind).length} ${kind}`);
  return `${counts.join(', ')}; ${changes.filter(({ dangers }) => dangers.length > 0).length} dangerous.`;
}

/** The worst first. */
function dangerRows(changes: readonly ObjectChange[]): [kind: string, object: string, message: string][] {
  return dangerKinds.flatMap((wanted) =>
    changes.flatMap(({ object, dangers }) =>
      dangers
        .filter(({ kind }) => kind === wanted)
        .map(({ message }): [string, string, string] => [wanted, oneLine(object), oneLine(message)]),
    ),
  );
}

export function formatText(changes: readonly ObjectChange[]): string {
  const sections = [
    changes.flatMap(detailLines),
    dangerRows(changes).map((row) => row.join(': ')),
    [summaryOf(changes)],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** For a pull request's comment. Names and messages come from files, so none of them may become markup or a mention. */
export function formatMarkdown(changes: readonly ObjectChange[]): string {
  const cell = (text: string): string => text.replace(/[\\`*_[\]<>|&~$]/g, '\\$&').replace(/[@#]/g, '$&&#8203;');
  const rows = dangerRows(changes).map((row) => `| ${row.map(cell).join(' | ')} |`);
  // No line inside starts with a backtick, so none can close the fence.
  const details = [
    '<details><summary>Objects</summary>',
    '',
    '```diff',
    ...changes.flatMap(detailLines),
    '```',
    '',
    '</details>',
  ];
  return [
    `**${summaryOf(changes)}**`,
    ...(rows.length > 0 ? ['', '| Danger | Object | Why |', '| --- | --- | --- |', ...rows] : []),
    ...(changes.length > 0 ? ['', ...details] : []),
  ].join('\n');
}
