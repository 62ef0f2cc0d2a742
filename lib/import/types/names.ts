import { isRecord } from '../../kubernetes/json';

/** An order that no locale changes. */
export const byText = (left: string, right: string): number => (left < right ? -1 : Number(left > right));

export function sortedEntries<T>(record: Readonly<Record<string, T>> | undefined): [string, T][] {
  return Object.entries(record ?? {}).sort(([left], [right]) => byText(left, right));
}

/** JSON that does not depend on the order of keys. */
export function stableJson(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => (isRecord(part) ? Object.fromEntries(sortedEntries(part)) : part));
}

/** `V1Beta1` for `v1beta1`. The generator of types leaves such a name as it is. */
export function pascalCase(...words: string[]): string {
  return words
    .join(' ')
    .replace(/(?<![A-Za-z])[a-z]/g, (letter) => letter.toUpperCase())
    .replace(/[^A-Za-z0-9]/g, '');
}

/** Hands out the names of one module, each once. */
export class Names {
  // Compilers that write CommonJS use the global of this name.
  private readonly used = new Set(['Object']);

  has(name: string): boolean {
    return this.used.has(name);
  }

  take(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.used.has(name); count++) name = `${wanted}${count}`;
    this.used.add(name);
    return name;
  }
}

/** The same text with escapes for what is invisible, or would steer a terminal or an editor. */
export function visible(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/gu, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}
