/** Edits between two words, where swapping neighbours counts as one. */
function editDistance(left: string, right: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: right.length + 1 }, (_, column) => column);
  for (let row = 1; row <= left.length; row++) {
    const current = [row];
    for (let column = 1; column <= right.length; column++) {
      const swapped = left[row - 1] === right[column - 2] && left[row - 2] === right[column - 1];
      current[column] = Math.min(
        (above[column] ?? Infinity) + 1,
        (current[column - 1] ?? Infinity) + 1,
        (above[column - 1] ?? Infinity) + (left[row - 1] === right[column - 1] ? 0 : 1),
        swapped ? (twoAbove[column - 2] ?? Infinity) + 1 : Infinity,
      );
    }
    [twoAbove, above] = [above, current];
  }
  return above[right.length] ?? Infinity;
}

/** The candidate closest to a name, ignoring case. By default it must be close enough to pass for a typing mistake. */
export function nearest(
  name: string,
  candidates: Iterable<string>,
  maxEdits: number = Math.max(2, Math.floor(name.length / 3)),
): string | undefined {
  let best: string | undefined;
  let bestEdits = maxEdits + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) >= bestEdits) continue;
    const edits = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (edits < bestEdits) [best, bestEdits] = [candidate, edits];
  }
  return best;
}

/** The fix for an unknown name: `did you mean 'server'?`, or else the choices. */
export function suggestName(name: string, candidates: Iterable<string>): string {
  const choices = [...candidates];
  const close = nearest(name, choices);
  if (close !== undefined) return `did you mean '${close}'?`;
  if (choices.length === 0) return 'there are none to choose from';
  return `use one of ${choices.slice(0, 20).join(', ')}${choices.length > 20 ? ', …' : ''}`;
}
