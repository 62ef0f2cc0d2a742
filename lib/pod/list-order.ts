/** What makes two list items the same item: a merge key's value, or a scalar itself. */
export type Identify = (item: unknown) => unknown;

function positionsIn(list: readonly unknown[], identify: Identify): Map<unknown, number> {
  const positions = new Map<unknown, number>();
  list.forEach((item, index) => {
    if (!positions.has(identify(item))) positions.set(identify(item), index);
  });
  return positions;
}

/** A stable sort in which an item without a position moves to the front, and is passed by every later item. */
function sortByPosition<T>(items: readonly T[], positionOf: (item: T) => number | undefined): T[] {
  const sorted: T[] = [];
  for (const item of items) {
    const position = positionOf(item) ?? -1;
    const after = sorted.findLastIndex((other) => (positionOf(other) ?? Infinity) <= position);
    sorted.splice(after + 1, 0, item);
  }
  return sorted;
}

/**
 * Kubernetes' order for a merged list. Items that `wanted` names follow its order, and the rest follow the base's. One
 * of the rest goes ahead of a named item only if the base had both that way round, so new items tend to come first.
 */
export function orderMerged<T>(
  merged: readonly T[],
  wanted: readonly unknown[],
  base: readonly unknown[],
  identify: Identify,
): T[] {
  const wantedPositions = positionsIn(wanted, identify);
  const basePositions = positionsIn(base, identify);
  const inWanted = (item: T): number | undefined => wantedPositions.get(identify(item));
  const inBase = (item: T): number | undefined => basePositions.get(identify(item));
  const named = merged.filter((item) => inWanted(item) !== undefined);
  const rest = sortByPosition(
    merged.filter((item) => inWanted(item) === undefined),
    inBase,
  );
  const ordered: T[] = [];
  let next = 0;
  for (const item of sortByPosition(named, inWanted)) {
    const position = inBase(item) ?? -1;
    while (next < rest.length && (inBase(rest[next] as T) ?? Infinity) < position) ordered.push(rest[next++] as T);
    ordered.push(item);
  }
  return [...ordered, ...rest.slice(next)];
}
