import { groupKindOf } from '../../kubernetes/object';
import { isBuiltInNamespaced } from '../../kubernetes/scope';
import type { Inventory } from './inventory';

export function checkDuplicates(inventory: Inventory): void {
  const seen = new Set<string>();
  for (const entry of inventory.entries) {
    const { object, namespace, name } = entry;
    if (!name) continue;
    const identity = `${groupKindOf(object)}/${namespace && isBuiltInNamespaced(object) !== false ? namespace : ''}/${name}`;
    if (seen.has(identity)) {
      const field = inventory.fieldOf(entry).get('metadata').get('name');
      field.warn(
        'duplicate-object',
        'an earlier object has this kind, namespace and name, and would be overwritten',
        'rename or remove one of them',
      );
    }
    seen.add(identity);
  }
}
