import { readFileSync } from 'node:fs';
import { isRecord } from '../../kubernetes/json';
import { tryParseYaml } from '../../yaml/read';

const hidden = '(hidden)';
const secretKey = /pass|secret|token|credential|key$/i;
const shortest = 3;

/** Each text among values, with the key that it is under. */
function textsIn(value: unknown, key = ''): { key: string; text: string }[] {
  if (typeof value === 'string') return [{ key, text: value.replace(/\s+/g, ' ').trim() }];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, key));
  return isRecord(value) ? Object.entries(value).flatMap(([inner, field]) => textsIn(field, inner)) : [];
}

function valuesIn(file: string): unknown[] {
  try {
    return tryParseYaml(readFileSync(file), file).documents.map(({ value }) => value);
  } catch {
    // Helm could not read it either.
    return [];
  }
}

/**
 * Helm's one-line reason without the user's values. Helm quotes the part of one that breaks the schema or the YAML,
 * with escapes or cut short, and a chart's own message may print one bare.
 */
export function concealValues(reason: string, values: unknown, valuesFiles: readonly string[] = []): string {
  const given = textsIn([values, valuesFiles.map(valuesIn)]).filter(({ text }) => text.length >= shortest);
  const bare = (text: string): string => text.replace(/\\|\.\.\.$/g, '');
  const isGiven = (part: string): boolean =>
    part.length >= shortest && given.some(({ text }) => bare(text).includes(part));
  return given
    .filter(({ key }) => secretKey.test(key))
    .sort((left, right) => right.text.length - left.text.length)
    .reduce((rest, { text }) => rest.replaceAll(text, hidden), reason)
    .replace(/(?<=['"`])[^'"`]+(?=['"`])/g, (quoted) => (isGiven(bare(quoted)) ? hidden : quoted));
}
