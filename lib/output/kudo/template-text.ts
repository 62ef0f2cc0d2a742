import { mapTexts } from '../../import/manifests/texts';
import type { KubernetesObject } from '../../kubernetes/object';
import { formatYaml } from '../../yaml/write';
import { placeholderOf } from '../../plan/parameters';

/** Stand-ins for template actions, which are put in only after the users' own text is escaped. */
export class Marks {
  /** YAML quotes a text that starts with `@`, so a namespace such as `123` stays text. */
  readonly namespace: string;
  private readonly word: string;

  constructor(objects: readonly KubernetesObject[]) {
    const text = JSON.stringify(objects);
    let word = 'opsynthmark';
    while (text.includes(word)) word += 'x';
    this.word = word;
    this.namespace = `@${word}@`;
  }

  /** Stands for a whole value, which the action gives as YAML. */
  action(action: string): string {
    return `${this.word}${Buffer.from(action).toString('hex')}z`;
  }

  /** A Go template that renders as the object. `runTime` names the parameters whose placeholders KUDO is to fill. */
  templateOf(object: KubernetesObject, runTime: readonly string[]): string {
    const variables = new Map([
      [this.namespace, '.Namespace'],
      ...runTime.map((name) => [placeholderOf(name), parameterVariable(name)] as const),
    ]);
    const anyVariable = new RegExp(`(${[...variables.keys()].map((key) => key.replace(/\W/g, '\\$&')).join('|')})`);
    const marked = mapTexts(object, ({ text }) => {
      if (!runTime.some((name) => text.includes(placeholderOf(name)))) return text;
      // A parameter may hold any text, so the template joins the value and quotes it itself.
      const parts = text.split(anyVariable).filter((part) => part !== '');
      return this.action(`print ${parts.map((part) => variables.get(part) ?? goString(part)).join(' ')} | toJson`);
    });
    // KUDO's verifier refuses these words anywhere but in the namespaceManifest.
    const refused = object.kind === 'Namespace' ? [] : ['kind:(?=\\s*Namespace)'];
    // A brace would also join those of an action that comes after it.
    const special = ['\\{\\{', ...refused, ...[this.namespace, ...refused].map((next) => `\\{(?=${next})`)];
    return formatYaml(marked)
      .replace(new RegExp(special.join('|'), 'g'), '{{ "$&" }}')
      .replaceAll(this.namespace, '{{ .Namespace }}')
      .replace(
        new RegExp(`${this.word}([\\da-f]+)z`, 'g'),
        (_, hex: string) => `{{ ${Buffer.from(hex, 'hex').toString()} }}`,
      );
  }
}

function goString(text: string): string {
  return JSON.stringify(text).replaceAll('kind:', 'kind\\x3a');
}

/** KUDO's verifier refuses a bare `.Params`. */
function parameterVariable(name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) ? `.Params.${name}` : `(index $ "Params" ${goString(name)})`;
}
