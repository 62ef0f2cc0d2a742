import { append } from '../../kubernetes/json';

/** Lists of items under three texts. A key joined from the three would have to be made, hashed and kept for each. */
export class Lookup<Item> {
  private readonly lists = new Map<string, Map<string, Map<string, Item[]>>>();

  add(first: string, second: string, third: string, item: Item): void {
    let outer = this.lists.get(first);
    if (!outer) this.lists.set(first, (outer = new Map()));
    let inner = outer.get(second);
    if (!inner) outer.set(second, (inner = new Map()));
    append(inner, third, item);
  }

  get(first: string, second: string, third: string): readonly Item[] | undefined {
    return this.lists.get(first)?.get(second)?.get(third);
  }
}
