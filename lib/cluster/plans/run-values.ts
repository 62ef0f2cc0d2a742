import type { FieldPath } from '../../kubernetes/field-path';
import { isRecord, own } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import { formatValue } from '../../kubernetes/problem';
import { suggestName } from '../../kubernetes/suggest';
import { placeholderOf, type ResolvedParameter, valueMistake } from '../../plan/parameters';
import { WrongCall } from '../wrong-call';
import type { Catalog } from './catalog';
import { type RunNode, usedKeys, worksOf } from './tree';

/** Values of run-time parameters, by name. */
export type RunValues = Readonly<Record<string, string>>;

/** For each object that has placeholders, the parameters that they stand for. */
export type ParameterUses = ReadonlyMap<string, ReadonlyMap<string, ResolvedParameter>>;

export function findUses(catalog: Catalog, tree: RunNode, objectOf: (key: string) => KubernetesObject): ParameterUses {
  const declared = catalog.bundles
    .flatMap(({ parameters }) => Object.entries(parameters))
    .filter(([, each]) => each.runTime);
  const anyones = new Map(declared);
  const uses = new Map<string, Map<string, ResolvedParameter>>();
  for (const work of anyones.size > 0 ? worksOf(tree) : []) {
    for (const key of usedKeys(work).filter((each) => !catalog.plans.objects.get(each)?.deployed)) {
      const object = objectOf(key);
      const isOnlyNamed = !work.apply.includes(key) && !work.pipes.some(({ pod }) => pod === key);
      const text = JSON.stringify(isOnlyNamed ? [object.metadata?.name, object.metadata?.namespace] : object);
      const bundles = [...catalog.holdersOf(key), catalog.bundle(work.bundle)];
      for (const [name, fallback] of anyones) {
        if (!text.includes(placeholderOf(name))) continue;
        const nearest = bundles.map(({ parameters }) => own(parameters, name)).find((each) => each?.runTime);
        uses.set(key, (uses.get(key) ?? new Map<string, ResolvedParameter>()).set(name, nearest ?? fallback));
      }
    }
  }
  return uses;
}

/** Throws one error for all the values that are unknown, missing or not allowed. */
export function checkValues(catalog: Catalog, uses: ParameterUses, values: RunValues): void {
  const used = [...uses.values()].flatMap((each) => [...each]);
  const names = new Set(used.map(([name]) => name));
  const mistakes = new Set<string>();
  for (const name of Object.keys(values).filter((each) => !names.has(each))) {
    const declared = catalog.bundles.flatMap(({ parameters }) => own(parameters, name) ?? []);
    if (declared.length === 0)
      mistakes.add(`--param ${name}: the plan has no such parameter; ${suggestName(name, names)}`);
    else if (declared.some(({ runTime }) => runTime))
      mistakes.add(`--param ${name}: this plan does not use it; leave it out`);
    else
      mistakes.add(
        `--param ${name}: it is not a run-time parameter; set it in the bundle's values, and synthesize again`,
      );
  }
  for (const [name, parameter] of used) {
    const value = own(values, name) ?? parameter.value;
    const mistake = value === undefined ? undefined : valueMistake(parameter, value);
    if (mistake) mistakes.add(`--param ${name} is ${formatValue(value)}; ${mistake}`);
    if (value === undefined && parameter.required !== false) {
      mistakes.add(`the plan needs --param ${name}=VALUE${parameter.description ? ` (${parameter.description})` : ''}`);
    }
  }
  if (mistakes.size > 0) throw new WrongCall([...mistakes].join('\n'));
}

/** The kubelet expands `$(NAME)` in these fields of a container, and reads `$$` as `$`. */
function isExpanded(path: FieldPath): boolean {
  return /[cC]ontainers\.\d+\.((command|args)\.\d+|env\.\d+\.value)$/.test(path.join('.'));
}

/** The object with each placeholder replaced by its value, as plain text. */
export function fillIn(
  object: KubernetesObject,
  parameters: ReadonlyMap<string, ResolvedParameter>,
  values: RunValues,
): KubernetesObject {
  const texts = new Map(
    [...parameters].map(([name, { value = '' }]) => [placeholderOf(name), own(values, name) ?? String(value)]),
  );
  const runsPods = tryFindPodTemplate(object) !== undefined;
  const fillText = (text: string, escapes: boolean): string =>
    text.replace(/\$\(opsynth:[^)]*\)/g, (placeholder) => {
      const value = texts.get(placeholder);
      return value === undefined ? placeholder : escapes ? value.split('$').join('$$') : value;
    });
  const fill = (value: unknown, path: FieldPath): unknown => {
    if (typeof value === 'string') return fillText(value, runsPods && isExpanded(path));
    if (Array.isArray(value)) return value.map((item, index) => fill(item, [...path, index]));
    if (!isRecord(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [fillText(key, false), fill(item, [...path, key])]),
    );
  };
  return fill(object, []) as KubernetesObject;
}
