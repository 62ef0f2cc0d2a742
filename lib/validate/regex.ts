import type * as Re2 from '@bufbuild/re2';

/** A pattern in Go's syntax. Matching takes linear time, whatever the pattern. */
export interface Pattern {
  test(text: string): boolean;
}

const maxRemembered = 2000;
const compiled = new Map<string, Pattern | string>();

/** Stores a result in a cache that lives as long as the process, and so must not grow without end. */
export function remember<T>(cache: Map<string, T>, key: string, value: T): T {
  if (cache.size >= maxRemembered) cache.clear();
  cache.set(key, value);
  return value;
}

function compile(source: string): Pattern | string {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { RE2JS } = require('@bufbuild/re2') as typeof Re2;
  try {
    const expression = RE2JS.compile(source);
    // The same few values, such as '1Gi', come up in object after object.
    const results = new Map<string, boolean>();
    const test = (text: string): boolean =>
      text.length > 64 ? expression.test(text) : (results.get(text) ?? remember(results, text, expression.test(text)));
    return { test };
  } catch (error) {
    return (error as Error).message.replace(/^error parsing regexp: /, '');
  }
}

/** The pattern, or as text the reason why it is none. */
export function compilePattern(source: string): Pattern | string {
  return compiled.get(source) ?? remember(compiled, source, compile(source));
}
