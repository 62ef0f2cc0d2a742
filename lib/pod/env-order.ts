import type { EnvVar } from '../kubernetes/types';

/** The names in `$(NAME)`, except where `$$` escapes the dollar. */
function referencesOf({ value }: EnvVar): string[] {
  if (typeof value !== 'string') return [];
  return [...value.matchAll(/\$\$|\$\(([^)]+)\)/g)].flatMap((match) => match[1] ?? []);
}

/**
 * The kubelet expands `$(NAME)` only from earlier variables, and a merge puts new ones first. This moves each variable
 * after those that it names. A reference that the base left unexpanded stays so.
 */
export function orderByReferences(merged: readonly EnvVar[], base: readonly EnvVar[]): EnvVar[] {
  const ordered: EnvVar[] = [];
  const visited = new Set<EnvVar>();
  const visit = (variable: EnvVar): void => {
    if (visited.has(variable)) return;
    visited.add(variable);
    const position = base.indexOf(variable);
    for (const name of referencesOf(variable)) {
      const wasExpanded = position < 0 || base.slice(0, position).some((earlier) => earlier.name === name);
      const needed = wasExpanded ? merged.find((other) => other.name === name) : undefined;
      if (needed) visit(needed);
    }
    ordered.push(variable);
  };
  merged.forEach(visit);
  return ordered;
}
