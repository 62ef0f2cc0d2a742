import { own } from '../../kubernetes/json';
import { suggestName } from '../../kubernetes/suggest';
import { grammars } from './grammars';
import { parseInteger, parseLoosely, parseMemory } from './numbers';
import type { Directive, Product } from './table';

/** Past this, a bound is only the width of the server's variable, and is no help as advice. */
const noRealBound = 2n ** 63n - 1n;

function checkRange(value: bigint, { range }: Directive, unit = ''): string | undefined {
  if (!range) return undefined;
  const [least, most] = [BigInt(range[0]), BigInt(range[1])];
  // The server keeps 64 bits, and reads them with or without a sign.
  if ([BigInt.asIntN(64, value), BigInt.asUintN(64, value)].some((each) => each >= least && each <= most)) return;
  return most >= noRealBound && value < least ? `use ${least}${unit} or more` : `use ${least} to ${most}${unit}`;
}

function checkMemory(word: string, directive: Directive, product: Product): string | undefined {
  const { also } = directive;
  const value = parseMemory(word) ?? (also === 'negative' ? parseInteger(word) : undefined);
  if (value !== undefined) return checkRange(value, directive, ' bytes');
  if (also === 'percent' && /^(100|[1-9]?\d)%$/.test(word)) return undefined;
  const percent = also === 'percent' ? ', or a percentage up to 100%' : '';
  return `use ${product === 'valkey' ? "Valkey's" : "Redis'"} units and a whole number, as in '512mb' or '2gb'${percent}`;
}

function checkWord(word: string, directive: Directive, product: Product): string | undefined {
  const { type, of = [], range = ['0', '777'] } = directive;
  switch (type) {
    case 'flag':
      return /^(yes|no)$/i.test(word) ? undefined : 'use yes or no';
    case 'choice':
    case 'choices':
      return of.some((each) => each.toLowerCase() === word.toLowerCase()) ? undefined : suggestName(word, of);
    case 'letters':
      return [...word].every((letter) => of.includes(letter)) ? undefined : `use only the letters ${of.join('')}`;
    case 'integer': {
      const value = parseInteger(word);
      return value === undefined
        ? 'use a whole number, with no unit and no leading zero'
        : checkRange(value, directive);
    }
    case 'octal': {
      const value = parseLoosely(word, 8);
      return value >= 0 && value <= parseInt(range[1], 8) ? undefined : `use an octal number up to ${range[1]}`;
    }
    case 'memory':
      return checkMemory(word, directive, product);
    default:
      return undefined;
  }
}

export function takesManyWords({ type }: Directive, name: string): boolean {
  return type === 'choices' || (type === 'other' && !/^(dir|include|cluster-announce-.*)$/.test(name));
}

/** How to mend a directive's value; undefined if the server takes it. */
export function checkValue(
  product: Product,
  name: string,
  directive: Directive,
  words: readonly string[],
): string | undefined {
  if (words.length === 0 && directive.type !== 'other') return 'give a value';
  if (words.length > 1 && !takesManyWords(directive, name)) {
    return directive.type === 'text' ? 'put a value with spaces in double quotes' : 'give one value, with no spaces';
  }
  const fix = words.map((word) => checkWord(word, directive, product)).find((each) => each !== undefined);
  const grammar = own(grammars, name);
  return fix ?? (grammar?.takes(words) === false ? grammar.fix : undefined);
}
