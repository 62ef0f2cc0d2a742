import { type CrdVersion, type CustomResourceDefinition, definedGroupKind } from '../../kubernetes/crd';
import { byText, Names, pascalCase } from './names';

/** The class for one served version of a kind. */
export interface KindClass {
  readonly crd: CustomResourceDefinition;
  readonly version: CrdVersion;
  readonly name: string;
  /** Further names under which it is exported. */
  readonly aliases: readonly string[];
}

/** As Kubernetes ranks them: stable before beta before alpha, and then the higher number. */
function byPriority(left: CrdVersion, right: CrdVersion): number {
  const rankOf = ({ name }: CrdVersion): number[] => {
    const [, major, level, minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(name) ?? [];
    return major === undefined ? [-1, 0, 0] : [['alpha', 'beta', undefined].indexOf(level), +major, +minor];
  };
  const [ours, theirs] = [rankOf(left), rankOf(right)];
  return theirs.map((each, at) => each - (ours[at] ?? 0)).find((gap) => gap !== 0) ?? byText(left.name, right.name);
}

/** The served versions, starting with the one that the kind's own name stands for. The stored one needs no conversion. */
export function servedVersions({ spec }: CustomResourceDefinition): CrdVersion[] {
  const isFirst = ({ storage, deprecated }: CrdVersion): number => (deprecated ? 0 : storage ? 2 : 1);
  return spec.versions
    .filter(({ served }) => served)
    .sort((left, right) => isFirst(right) - isFirst(left) || byPriority(left, right));
}

/** The classes of a module. Of two kinds with one name, that of the shorter group keeps it. */
export function classesOf(crds: readonly CustomResourceDefinition[], names: Names): KindClass[] {
  const plainNames = new Map<CustomResourceDefinition, string>();
  const exported = new Map<CustomResourceDefinition, string>();
  const kinds = new Set<string>();
  for (const crd of crds.toSorted((left, right) => left.spec.group.length - right.spec.group.length)) {
    const { kind } = crd.spec.names;
    const wanted = /^[A-Z][A-Za-z0-9]*$/.test(kind) ? kind : pascalCase(kind);
    const name = names.take(names.has(wanted) ? pascalCase(kind, crd.spec.group) : wanted);
    plainNames.set(crd, name);
    // Such as `postgresql` or `Object`, which no class of the module can be called, but an export can.
    const isFree = !kinds.has(kind) && (kind === 'Object' || /^[a-z][A-Za-z0-9]*$/.test(kind));
    if (isFree) exported.set(crd, kind);
    kinds.add(kind);
  }
  return crds
    .toSorted((left, right) => byText(definedGroupKind(left), definedGroupKind(right)))
    .flatMap((crd) =>
      servedVersions(crd).map((version, index) => {
        const plain = plainNames.get(crd) as string;
        const versioned = names.take(plain + pascalCase(version.name));
        if (index > 0) return { crd, version, name: versioned, aliases: [] };
        return { crd, version, name: plain, aliases: [versioned, exported.get(crd) ?? []].flat() };
      }),
    );
}
