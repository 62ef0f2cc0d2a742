import { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import type { FieldPath } from '../../kubernetes/field-path';
import { copyJson, equalJson } from '../../kubernetes/json';
import { describeObject, identityOf, isHookForLater, type KubernetesObject } from '../../kubernetes/object';
import { isError, type Problem } from '../../kubernetes/problem';
import { fragment, including, kubernetesObject, or, text } from '../../props/checks';
import { tryReadManifests } from '../../yaml/manifest-files';
import type { FromManifestsProps } from './props';

/** The objects of a construct, which are removed from it so that the app does not hold them twice. */
function takeObjects(construct: Construct): KubernetesObject[] {
  const members = construct.node.findAll().filter((each): each is ApiObject => ApiObject.isApiObject(each));
  const objects = members.map((member) => member.toJson() as KubernetesObject);
  for (const { node } of members) node.scope?.node.tryRemoveChild(node.id);
  return objects;
}

function givenObjects(given: KubernetesObject | Construct, path: FieldPath, problems: Problem[]): KubernetesObject[] {
  try {
    if (Construct.isConstruct(given)) return takeObjects(given);
    const mistakes = kubernetesObject(path, given);
    problems.push(...mistakes);
    if (mistakes.length > 0) return [];
    if (!given.kind.endsWith('List') || !Array.isArray(given.items)) return [copyJson(given)];
    return (given.items as KubernetesObject[]).flatMap((item, index) =>
      givenObjects(item, [...path, 'items', index], problems),
    );
  } catch (error) {
    problems.push({ path, message: (error as Error).message });
    return [];
  }
}

const [name, map] = [or(null, text), or(null, fragment)];
const checkMetadata = including({ name, namespace: name, labels: map, annotations: map });

/** What every change to an object relies on. */
export function checkObjectHead(object: KubernetesObject, place: () => string): Problem[] {
  if (checkMetadata([], object.metadata ?? null).length === 0) return [];
  const fix = 'give it a name and any namespace as text, and any labels and annotations as maps';
  return [{ path: [], message: `${place()}: the metadata of this ${object.kind} is missing or malformed; ${fix}` }];
}

/** Install files often repeat an object, such as their Namespace. Repeats that differ are left for the app to report. */
export function withoutRepeats(objects: readonly KubernetesObject[]): KubernetesObject[] {
  const seen = new Map<string, KubernetesObject>();
  return objects.filter((object) => {
    if (equalJson(seen.get(identityOf(object)), object)) return false;
    seen.set(identityOf(object), object);
    return true;
  });
}

/** Every object that `paths` and `objects` give, in order. */
export function readSources(
  { paths = [], objects: given = [] }: FromManifestsProps,
  problems: Problem[],
): KubernetesObject[] {
  const read = tryReadManifests(paths);
  const before = problems.length;
  for (const { file, line, message } of read.problems) {
    problems.push({ path: ['paths'], message: `${file}${line ? `:${line}` : ''}: ${message}` });
  }
  const located = [
    ...read.manifests.map(({ object, file, lineOf }) => ({ object, place: () => `${file}:${lineOf([])}` })),
    ...given.flatMap((each, index) =>
      givenObjects(each, ['objects', index], problems).map((object) => ({ object, place: () => `objects[${index}]` })),
    ),
  ];
  const objects: KubernetesObject[] = [];
  for (const { object, place } of located) {
    const mistakes = checkObjectHead(object, place);
    if (mistakes.length > 0) problems.push(...mistakes);
    else if (isHookForLater(object)) {
      const message = `${describeObject(object)} is left out, since it is a Helm hook that an install does not run`;
      problems.push({ path: [], rule: 'helm-hook', message });
    } else objects.push(object);
  }
  if (objects.length === 0 && !problems.slice(before).some(isError)) {
    problems.push({
      path: ['paths'],
      message: "there are no objects to adopt; give the operator's install files, or objects",
    });
  }
  return withoutRepeats(objects);
}
