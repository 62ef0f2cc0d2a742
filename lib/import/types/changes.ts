import { type CustomResourceDefinition, definedGroupKind } from '../../kubernetes/crd';
import { equalJson, own } from '../../kubernetes/json';
import { classesOf, type KindClass } from './classes';
import type { ImportedKind } from './imported-resource';
import { Names } from './names';
import { type Change, schemaChanges } from './schema-changes';

interface Release {
  readonly classes: readonly KindClass[];
  readonly kindOf: (each: KindClass) => ImportedKind;
}

function releaseOf(kinds: readonly ImportedKind[]): Release {
  const byCrd = new Map(kinds.map((kind) => [JSON.parse(kind.crd) as CustomResourceDefinition, kind]));
  return { classes: classesOf([...byCrd.keys()], new Names()), kindOf: ({ crd }) => byCrd.get(crd) as ImportedKind };
}

const apiVersionOf = ({ crd, version }: KindClass): string => `${crd.spec.group}/${version.name}`;
const isSameKind = (left: KindClass, right: KindClass): boolean =>
  definedGroupKind(left.crd) === definedGroupKind(right.crd);

function classChanges(old: KindClass, before: Release, after: Release): Change[] {
  const { name } = old;
  const isSame = (each: KindClass): boolean => isSameKind(each, old) && each.version.name === old.version.name;
  const now = after.classes.find((each) => [each.name, ...each.aliases].includes(name));
  if (!now) {
    const moved = after.classes.find(isSame);
    if (moved) return [{ sort: 'renamed', text: `${name}, to ${moved.name}` }];
    return [{ sort: 'removed', text: `${name} (${apiVersionOf(old)})` }];
  }
  const changed = (text: string): Change => ({ sort: 'changed', text });
  const [was, is] = [before.kindOf(old), after.kindOf(now)];
  const changes = schemaChanges(old.version.schema?.openAPIV3Schema ?? {}, now.version.schema?.openAPIV3Schema ?? {});
  if (!isSame(now)) {
    const stays = after.classes.find(isSame);
    const fate = `${apiVersionOf(old)} is ${stays ? `now ${stays.name}` : 'no longer served'}`;
    changes.unshift(changed(`it writes ${apiVersionOf(now)}; ${fate}`));
  }
  if (old.crd.spec.scope !== now.crd.spec.scope) changes.push(changed(`its scope is ${now.crd.spec.scope}`));
  if (now.version.deprecated && !old.version.deprecated) changes.push(changed('its version is deprecated'));
  if (was.keep !== is.keep) changes.push(changed(`it is ${is.keep ? 'now' : 'no longer'} kept from pruning`));
  if (!equalJson(own(was.health, old.version.name), own(is.health, now.version.name)))
    changes.push(changed('another health is inferred'));
  return changes.map(({ sort, text }) => ({ sort, text: `${name}: ${text}` }));
}

/** What may break a program that was written for the classes of an earlier import. */
export function changesBetween(oldKinds: readonly ImportedKind[], newKinds: readonly ImportedKind[]): Change[] {
  const [before, after] = [releaseOf(oldKinds), releaseOf(newKinds)];
  return before.classes.flatMap((each) => classChanges(each, before, after));
}
