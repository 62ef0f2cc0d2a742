import { groupKindOf } from '../../kubernetes/object';
import type { Service } from '../../kubernetes/types';
import { describeEntry, type Entry, type Inventory } from './inventory';

export function checkDuplicates(inventory: Inventory): void {
  for (const entry of inventory.entries) {
    const { object, namespace, name } = entry;
    if (name && inventory.find(groupKindOf(object), namespace, name)[0] !== entry) {
      const field = inventory.fieldOf(entry).get('metadata').get('name');
      field.warn(
        'duplicate-object',
        'an earlier object has this kind, namespace and name, and would be overwritten',
        'rename or remove one of them',
      );
    }
  }
}

/** A node port belongs to one Service in the whole cluster. */
export function checkNodePorts(inventory: Inventory): void {
  const holders = new Map<number, Entry<Service>>();
  for (const entry of inventory.ofKind<Service>('/Service')) {
    for (const port of inventory.fieldOf(entry).get('spec').items('ports')) {
      const field = port.filled('nodePort');
      if (field.value === undefined) continue;
      const holder = holders.get(field.value) ?? entry;
      holders.set(field.value, holder);
      if (holder.name === entry.name && holder.namespace === entry.namespace) continue;
      const message = `${describeEntry(holder)} has this port too, and a cluster refuses the second that it gets`;
      field.warn('node-port-taken', message, 'use another, or leave it out');
    }
  }
}
