import { isRecord, own } from '../../kubernetes/json';
import { suggestName } from '../../kubernetes/suggest';
import { tryParseYaml } from '../../yaml/read';
import {
  type Parameter,
  type ParameterTypes,
  parameterTypes,
  type ParameterValue,
  placeholderOf,
  valueMistake,
} from '../../plan/parameters';
import { shownKey } from '../../props/shown-key';
import { extensionKey } from './format';
import type { Report } from './report';
import { type Source, toBoolean } from './source';

type Type = keyof ParameterTypes;

export interface KudoParameter {
  readonly parameter: Parameter;
  readonly source: Source;
}

function isStructure(type: Type | undefined): boolean {
  return type === 'array' || type === 'map';
}

/** KUDO keeps every value as text. What does not convert is returned as it is, for `valueMistake` to refuse. */
function convert(value: unknown, type: Type = 'string'): unknown {
  if (!['string', 'number', 'bigint', 'boolean'].includes(typeof value)) return value;
  const text = String(value);
  if (type === 'string') return text;
  if (type === 'boolean') return toBoolean(text) ?? value;
  if (!isStructure(type)) return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : value;
  const { documents, problems } = tryParseYaml(text, '');
  return problems.length > 0 ? value : (documents[0]?.value ?? (type === 'array' ? [] : {}));
}

function readParameter(source: Source, isSwitch: boolean): Parameter {
  const declared = source.at('type').text() ?? 'string';
  if (!parameterTypes.includes(declared)) source.at('type').fail(suggestName(declared, parameterTypes));
  const type = isSwitch ? 'boolean' : parameterTypes.includes(declared) ? (declared as Type) : 'string';
  const typed = (field: Source): ParameterValue => {
    const value = convert(field.value, type);
    const mistake = valueMistake({ type }, value);
    return (mistake === undefined ? value : field.fail(mistake, false)) as ParameterValue;
  };
  const choices = source.at('enum').items().map(typed);
  const fallback = source.at('default');
  const isBlank = fallback.value === undefined || (fallback.value === '' && type !== 'string');
  // A list or a map with no default counts as having an empty one.
  const isOptional = isStructure(type) || fallback.value === '' || source.at('required').flag() === false;
  const parameter = {
    type,
    description: source.at('description').text(),
    default: isBlank ? undefined : typed(fallback),
    required: isBlank && isOptional ? false : undefined,
    enum: choices.length > 0 ? choices : undefined,
    immutable: source.at('immutable').flag(),
    trigger: source.at('trigger').text(),
    ...source.at(extensionKey).pick('runTime'),
  };
  return Object.fromEntries(Object.entries(parameter).filter(([, value]) => value !== undefined));
}

/** `switches` are those that Toggle tasks read, which are boolean whatever they declare. */
export function readParameters(file: Source, switches: ReadonlySet<string>): Map<string, KudoParameter> {
  const list = file.at('parameters');
  const isEarly = isRecord(list.value) || (list.value === undefined && file.at('apiVersion').value === undefined);
  const entries = isEarly
    ? file.entries().filter(([name, each]) => name !== 'parameters' || each.value !== undefined)
    : list.items().map((item) => [item.at('name').requiredText(), item] as const);
  const parameters = new Map<string, KudoParameter>();
  for (const [name, source] of entries) {
    if (source.value !== undefined && !isRecord(source.value)) source.fail('use a map, such as { default: … }', false);
    if (name !== '' && parameters.has(name)) source.at('name').fail('an earlier parameter has this name; keep one');
    parameters.set(name, { source, parameter: readParameter(source, switches.has(name)) });
  }
  return parameters;
}

export interface Values {
  /** The given ones, each of its parameter's type. */
  readonly values: Readonly<Record<string, ParameterValue>>;
  /** `.Params`, where all but lists and maps are text. */
  readonly params: Readonly<Record<string, unknown>>;
}

/** `place` is where the values were given. They stay out of the messages, since packages take passwords this way. */
export function resolveValues(
  parameters: ReadonlyMap<string, KudoParameter>,
  given: Readonly<Record<string, unknown>>,
  place: string,
  report: Report,
): Values {
  for (const name of Object.keys(given).filter((each) => !parameters.has(each))) {
    report.error(place, `the package has no parameter '${shownKey(name)}'; ${suggestName(name, parameters.keys())}`);
  }
  const values: [string, ParameterValue][] = [];
  const params = [...parameters].map(([name, { parameter, source }]) => {
    const raw = own(given, name) ?? undefined;
    const value = raw === undefined ? parameter.default : convert(raw, parameter.type);
    const mistake = value === undefined ? undefined : valueMistake(parameter, value);
    if (mistake !== undefined) report.error(place, `the value of '${name}' does not fit ${source.place}; ${mistake}`);
    else if (raw !== undefined) values.push([name, value as ParameterValue]);
    if (parameter.runTime) return [name, placeholderOf(name)];
    if (value === undefined && parameter.required !== false) {
      report.error(source.place, `the parameter '${name}' is required and has no default; give it a value in ${place}`);
    }
    return [name, isStructure(parameter.type) ? (value ?? null) : String(raw ?? source.at('default').value ?? '')];
  });
  return { values: Object.fromEntries(values), params: Object.fromEntries(params) as Values['params'] };
}
