import { type FieldPath, formatPath } from '../../kubernetes/field-path';
import { type JsonRecord, own } from '../../kubernetes/json';
import { nearest, suggestName } from '../../kubernetes/suggest';
import type { ObjectReporter } from '../object-reporter';

/** What advice needs to know of a schema, built-in or custom. */
export interface Outline<Node> {
  readonly fieldsOf: (node: Node) => ReadonlyMap<string, Node>;
  /** The schema of a list's items or a map's values. */
  readonly elementOf: (node: Node) => Node | undefined;
  readonly isList: (node: Node) => boolean;
}

interface Advice {
  readonly fix: string;
  /** Where the value was meant to be. */
  readonly meant?: FieldPath;
}

/** The fields one or two levels below a node that have this name, such as `template.spec`. */
function placesBelow<Node>(outline: Outline<Node>, node: Node, key: string, levels: number): string[][] {
  return [...outline.fieldsOf(node)].flatMap(([name, child]) => {
    if (name === 'status') return [];
    const [inner, label] = outline.isList(child) ? [outline.elementOf(child), `${name}[]`] : [child, name];
    if (inner === undefined) return [];
    if (levels > 1) return placesBelow(outline, inner, key, levels - 1).map((rest) => [label, ...rest]);
    return outline.fieldsOf(inner).has(key) ? [[label]] : [];
  });
}

function advise<Node>(outline: Outline<Node>, root: Node, path: FieldPath, record: JsonRecord): Advice {
  const key = String(path.at(-1));
  const parent = path.slice(0, -1);
  const nodes = [root];
  for (const part of parent) {
    const node = nodes.at(-1) as Node;
    nodes.push(outline.fieldsOf(node).get(String(part)) ?? outline.elementOf(node) ?? node);
  }
  const node = nodes.at(-1) as Node;
  const names = [...outline.fieldsOf(node).keys()];
  const rename = (name: string): Advice => ({ fix: `did you mean '${name}'?`, meant: [...parent, name] });
  const unused = names.filter((name) => own(record, name) === undefined);
  // A volume's `secret` has `secretName` where its `configMap` has `name`.
  const prefixed = `${String(parent.at(-1))}${key}`.toLowerCase();
  const slip = nearest(key, unused, 1) ?? unused.find((name) => name.toLowerCase() === prefixed);
  if (slip !== undefined) return rename(slip);

  const above = (depth: number): string => formatPath(path.slice(0, depth)) || 'the top of the object';
  const owners = parent.map((_, depth) => depth).filter((depth) => typeof path[depth] === 'string');
  for (const levels of [1, 2]) {
    const distance = levels === 1 ? 'one level' : 'two levels';
    const below = placesBelow(outline, node, key, levels);
    const given = below.filter(([first = '']) => own(record, first.replace('[]', '')) != null);
    const places = given.length > 0 ? given : below;
    const depth = owners.at(-levels);
    if (depth !== undefined && given.length === 0 && outline.fieldsOf(nodes[depth] as Node).has(key)) {
      return { fix: `it belongs ${distance} up, in ${above(depth)}`, meant: [...path.slice(0, depth), key] };
    }
    // A name that many fields have, such as `name`, says nothing about where it belongs.
    if (places.length > 0 && places.length <= 3) {
      const fix = `it belongs ${distance} down, in ${places.map((place) => place.join('.')).join(' or ')}`;
      return { fix, meant: [...parent, ...(places[0] ?? []), key] };
    }
  }
  // The pod's securityContext and the container's are easily taken for each other.
  const [namesake, outer] = [String(parent.at(-1)), owners.at(-2)];
  const cousin = outer === undefined ? undefined : outline.fieldsOf(nodes[outer] as Node).get(namesake);
  if (outer !== undefined && cousin !== undefined && outline.fieldsOf(cousin).has(key)) {
    return { fix: `it belongs in ${formatPath([...path.slice(0, outer), namesake])}` };
  }
  const close = nearest(key, unused);
  if (close !== undefined) return rename(close);
  return { fix: names.length === 0 ? 'remove it' : suggestName(key, names) };
}

// Advice costs far more than the check, and an object with this many unknown fields has some other problem.
const maxAdvised = 100;
const advisedCounts = new WeakMap<ObjectReporter, number>();

/** Reports the last key of `path`, which `record` has and its schema lacks, and keeps the loss from causing noise. */
export function reportUnknownField<Node>(
  reporter: ObjectReporter,
  outline: Outline<Node>,
  root: Node,
  path: FieldPath,
  record: JsonRecord,
): void {
  const count = advisedCounts.get(reporter) ?? 0;
  advisedCounts.set(reporter, count + 1);
  const { fix, meant }: Advice = count < maxAdvised ? advise(outline, root, path, record) : { fix: 'remove it' };
  reporter.error({ rule: 'unknown-field', path, message: 'unknown field', fix });
  if (meant) reporter.muteOnceDecoded(meant);
}
