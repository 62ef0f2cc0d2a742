import type { Service } from '../../kubernetes/types';
import type { Inventory } from './inventory';
import type { Reference } from './references';

/** The ports by which Ingresses, routes, webhooks and API services reach Services that are among the objects. */
export function checkBackends(inventory: Inventory, references: readonly Reference[]): void {
  for (const { namespace, name, port } of references) {
    if (!port) continue;
    const specs = inventory.find<Service>('/Service', namespace, name).map(({ object }) => object.spec);
    if (specs.length === 0 || specs.some((spec) => !spec?.ports || spec.type === 'ExternalName')) continue;
    const ports = specs.flatMap((spec) => spec?.ports ?? []);
    if (ports.some((each) => each.name === port.value || each.port === port.value)) continue;
    const choices = ports.slice(0, 20).map((each) => (typeof port.value === 'string' && each.name) || each.port);
    port.warn(
      'backend-port-matches-nothing',
      `Service ${name} has no port ${port.value}`,
      `use one of ${choices.join(', ')}`,
    );
  }
}
