import { suggestName } from '../../kubernetes/suggest';
import type { Template } from './read-package';
import type { Report } from './report';

export interface Variables {
  readonly Name: string;
  readonly Namespace: string;
  readonly OperatorName: string;
  readonly OperatorVersion: string;
  readonly AppVersion: string;
  readonly PlanName: string;
  readonly PhaseName: string;
  readonly StepName: string;
  readonly Params: Readonly<Record<string, unknown>>;
  readonly Pipes: Readonly<Record<string, string>>;
}

const literal = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'|\/\*[^]*?\*\//;
const token = new RegExp(`\\}\\}|${literal.source}|[$.\\w]+`, 'g');

const unrepeatable =
  /^(rand[A-Z]\w*|shuffle|uuidv4|now|ago|gen(PrivateKey|CA\w*|SelfSignedCert\w*|SignedCert\w*)|encryptAES|bcrypt|htpasswd|getHostByName|lookup)$/;

/** The names, literals and comments inside a template's actions, each with its offset. */
export function wordsOf(text: string): { word: string; offset: number }[] {
  const words = [];
  for (let start = text.indexOf('{{'); start >= 0; start = text.indexOf('{{', token.lastIndex)) {
    token.lastIndex = start + 2;
    let match = token.exec(text);
    for (; match && match[0] !== '}}'; match = token.exec(text)) words.push({ word: match[0], offset: match.index });
    if (!match) break;
  }
  return words;
}

/** Finds what KUDO would refuse and Helm would let pass, and what would differ from one synth to the next. */
export function checkTemplate({ file, text }: Template, variables: Variables, report: Report): void {
  const words = wordsOf(text);
  const movesDot = words.some(({ word }) => ['range', 'with', 'define', 'block'].includes(word));
  const sorts = words.some(({ word }) => word === 'sortAlpha');
  for (const { word, offset } of words) {
    const place = (): string => `${file}:${text.slice(0, offset).split('\n').length}`;
    const fail = (message: string): void => report.error(place(), message);
    if (!sorts && (word === 'keys' || word === 'values')) {
      const message = `${word} gives another order at each synth; add sortAlpha, or range over the map itself`;
      report.warn(place(), 'kudo-unordered', message);
    }
    if (unrepeatable.test(word)) {
      fail(`${word} gives another result at each synth; take the value from a parameter, or from a Secret`);
    }
    // After a bracket, the name is a field of whatever the bracket gives.
    const [, root, top, key] = (text[offset - 1] !== ')' && /^(\$?)\.(\w+)(?:\.(\w+))?/.exec(word)) || [];
    if (top === undefined) continue;
    if (!Object.hasOwn(variables, top)) {
      if (root || !movesDot) fail(`there is no variable .${top}; ${suggestName(top, Object.keys(variables))}`);
    } else if ((top === 'Params' || top === 'Pipes') && key !== undefined && !Object.hasOwn(variables[top], key)) {
      fail(`the package does not declare .${top}.${key}; ${suggestName(key, Object.keys(variables[top]))}`);
    }
  }
}
