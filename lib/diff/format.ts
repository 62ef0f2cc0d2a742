import { formatPath } from '../kubernetes/field-path';
import { formatValue } from '../kubernetes/problem';
import { oneLine } from '../validate/format';
import { changedLines } from './lines';
import { markdownDetails, markdownTable } from './markdown';
import { type DangerKind, dangerKinds, type FieldChange, type ObjectChange } from './model';

const signs = { added: '+', removed: '-', changed: '~' };

// A changed CRD can differ in thousands of fields, and a file in thousands of lines; Git shows the rest.
const maxFields = 20;
const maxLines = 40;

export function whatHappens({ before, after }: FieldChange): ObjectChange['change'] {
  return before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
}

function atMost<T>(limit: number, items: readonly T[], what: string, linesOf: (item: T) => string[]): string[] {
  const more = items.length > limit ? [`and ${items.length - limit} more ${what}`] : [];
  return [...items.slice(0, limit).flatMap(linesOf), ...more];
}

const shown = (value: unknown): string => (value === undefined ? '(none)' : formatValue(value));

/** Text of several lines, and a line so long that `shown` would cut off what differs. */
function tryChangedLines({ before = '', after = '' }: FieldChange): string[] | undefined {
  if (typeof before !== 'string' || typeof after !== 'string') return undefined;
  const isLong = [before, after].some((text) => text.includes('\n') || text.length > 120);
  return isLong ? changedLines(before, after) : undefined;
}

export function fieldLines(field: FieldChange): string[] {
  const { path, before, after, isHidden } = field;
  const lines = isHidden ? [] : tryChangedLines(field);
  if (!lines && shown(before) !== shown(after)) return [`${formatPath(path)}: ${shown(before)} -> ${shown(after)}`];
  const text = atMost(maxLines, lines ?? [], 'lines', (line) => [line]).map((line) => `  ${line}`);
  return [`${formatPath(path)}: ${whatHappens(field)}`, ...text];
}

function detailLines({ object, change, fields }: ObjectChange): string[] {
  const details = atMost(maxFields, fields, 'fields', fieldLines);
  return [`${signs[change]} ${object}`, ...details.map((line) => `    ${line}`)].map(oneLine);
}

/** How many objects have each fate. */
export function tallyOf(changes: readonly ObjectChange[]): Record<ObjectChange['change'] | 'dangerous', number> {
  const count = (wanted: ObjectChange['change']): number => changes.filter(({ change }) => change === wanted).length;
  const dangerous = changes.filter(({ dangers }) => dangers.length > 0).length;
  return { added: count('added'), removed: count('removed'), changed: count('changed'), dangerous };
}

function summaryOf(changes: readonly ObjectChange[]): string {
  const { added, removed, changed, dangerous } = tallyOf(changes);
  if (changes.length === 0) return 'No object differs.';
  return `${added} added, ${removed} removed, ${changed} changed; ${dangerous} dangerous.`;
}

/** The worst first. */
function dangerRows(changes: readonly ObjectChange[], kinds: readonly DangerKind[] = dangerKinds): string[][] {
  return kinds.flatMap((wanted) =>
    changes.flatMap(({ object, dangers }) =>
      dangers.filter(({ kind }) => kind === wanted).map(({ message }) => [wanted, oneLine(object), oneLine(message)]),
    ),
  );
}

/** One line for each danger, such as `restart: Deployment shop/web: its pods restart`. */
export function dangerLines(changes: readonly ObjectChange[], kinds?: readonly DangerKind[]): string[] {
  return dangerRows(changes, kinds).map((row) => row.join(': '));
}

export function formatText(changes: readonly ObjectChange[]): string {
  return [changes.flatMap(detailLines), dangerLines(changes), [summaryOf(changes)]]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** For a pull request's comment. */
export function formatMarkdown(changes: readonly ObjectChange[]): string {
  return [
    `**${summaryOf(changes)}**`,
    ...markdownTable(['Danger', 'Object', 'Why'], dangerRows(changes)),
    ...markdownDetails('Objects', changes.flatMap(detailLines), 'diff'),
  ].join('\n');
}
