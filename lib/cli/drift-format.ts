import type { Drift, DriftedField, DriftReport } from '../cluster/drift/drift';
import { fieldManager } from '../cluster/api/api';
import { fieldLines } from '../diff/format';
import { fieldEntry } from '../diff/json';
import { markdownDetails, markdownTable } from '../diff/markdown';
import { formatPath } from '../kubernetes/field-path';
import { describeObject } from '../kubernetes/object';
import { counted } from '../kubernetes/problem';
import { oneLine } from '../validate/format';

const states: Readonly<Record<Drift['state'], { readonly sign: string; readonly words: string }>> = {
  changed: { sign: '~', words: 'changed' },
  missing: { sign: '-', words: 'missing' },
  unchecked: { sign: '?', words: 'not compared' },
  prunable: { sign: '+', words: 'to prune' },
  kept: { sign: '=', words: 'kept after leaving the program' },
};

export function isMatch({ drifts }: DriftReport): boolean {
  return drifts.every(({ state }) => state === 'kept');
}

function summaryOf(report: DriftReport): string {
  const counts = Object.entries(states).flatMap(([state, { words }]) => {
    const count = report.drifts.filter((drift) => drift.state === state).length;
    return count > 0 ? [`${count} ${words}`] : [];
  });
  const verdict = isMatch(report) ? 'No drift' : 'Drift';
  return `${verdict} in ${counted(report.compared, 'object')}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}.`;
}

function whoChanged({ managers, after }: DriftedField): string {
  if (managers.some(({ manager }) => manager === fieldManager)) return 'not deployed yet';
  if (managers.length === 0) return after === undefined ? 'removed, or not deployed yet' : 'by the server';
  return `by ${managers.map(({ manager, time }) => (time ? `${manager} at ${time}` : manager)).join(', ')}`;
}

function linesOf({ object, state, notes, fields }: Drift): string[] {
  const details = fields.flatMap((field) => {
    const [first, ...rest] = fieldLines(field);
    return [`${first} (${whoChanged(field)})`, ...rest];
  });
  const { sign, words } = states[state];
  return [`${sign} ${describeObject(object)}: ${words}`, ...[...notes, ...details].map((line) => `    ${line}`)].map(
    oneLine,
  );
}

function text(report: DriftReport): string {
  const hasFields = report.drifts.some(({ fields }) => fields.length > 0);
  const legend = hasFields ? ["Values go from the folder's to the cluster's."] : [];
  const details = [...legend, ...report.drifts.flatMap(linesOf)];
  return [...details, ...(details.length > 0 ? [''] : []), summaryOf(report)].join('\n');
}

function markdown(report: DriftReport): string {
  const rows = report.drifts.flatMap(({ object, state, notes, fields }) => {
    const lead = [describeObject(object), states[state].words];
    const general = notes.length > 0 || fields.length === 0 ? [[...lead, '', notes.join('; ')]] : [];
    return [...general, ...fields.map((field) => [...lead, formatPath(field.path), whoChanged(field)])];
  });
  return [
    `**${summaryOf(report)}**`,
    ...markdownTable(
      ['Object', 'State', 'Field', 'Who or why'],
      rows.map((row) => row.map(oneLine)),
    ),
    ...markdownDetails("Values, from the folder's to the cluster's", report.drifts.flatMap(linesOf)),
  ].join('\n');
}

function json(report: DriftReport): string {
  const objects = report.drifts.map(({ object: { apiVersion, kind, metadata }, state, notes, fields }) => ({
    apiVersion,
    kind,
    namespace: metadata?.namespace,
    name: metadata?.name,
    state,
    notes,
    fields: fields.map((field) => ({ ...fieldEntry(field), managers: field.managers })),
  }));
  return JSON.stringify(
    { format: 'opsynth-drift 1', matches: isMatch(report), compared: report.compared, objects },
    null,
    2,
  );
}

export const driftFormats = { text, markdown, json };
