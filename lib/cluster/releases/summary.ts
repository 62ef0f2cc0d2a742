import { equalJson } from '../../kubernetes/json';
import { describeObject, identityOf, type KubernetesObject } from '../../kubernetes/object';
import type { Contents } from './contents';

const verbs = ['added', 'changed', 'pruned', 'left'] as const;
const maxNamed = 3;

/** What a run does to a cluster, for its line in the history. */
export class Tally {
  readonly #verbs = new Map<string, (typeof verbs)[number]>();

  get isEmpty(): boolean {
    return this.#verbs.size === 0;
  }

  /** The first word on an object stands, unless the object is pruned. */
  note(verb: (typeof verbs)[number], object: KubernetesObject): void {
    const name = describeObject(object);
    if (verb === 'pruned' || !this.#verbs.has(name)) this.#verbs.set(name, verb);
  }

  /** Known before the run, and so there for one that is killed. `lasting` has the identities of what was there before. */
  noteDifferences(before: Contents, after: Contents, lasting: ReadonlySet<string>): void {
    const earlier = new Map(before.objects.map((object) => [identityOf(object), object]));
    for (const object of after.objects) {
      const old = earlier.get(identityOf(object));
      if (old && !equalJson(old, object)) this.note('changed', object);
      if (!old && !lasting.has(identityOf(object))) this.note('added', object);
      earlier.delete(identityOf(object));
    }
    for (const object of earlier.values()) this.note('left', object);
  }

  toString(): string {
    const parts = verbs.flatMap((verb) => {
      const names = [...this.#verbs].flatMap(([name, each]) => (each === verb ? [name] : []));
      const list = names.length > maxNamed ? `${names.length} objects` : names.join(', ');
      return names.length === 0 ? [] : [verb === 'left' ? `left ${list} behind` : `${verb} ${list}`];
    });
    return parts.join('; ') || 'changed no object';
  }
}
