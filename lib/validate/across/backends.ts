import type { Ingress, Service } from '../../kubernetes/types';
import type { Inventory } from './inventory';

/** The ports by which Ingresses reach Services that are among the objects. */
export function checkBackends(inventory: Inventory): void {
  const ingresses = inventory.ofKind<Ingress>('networking.k8s.io/Ingress');
  if (ingresses.length === 0) return;
  const services = new Map(
    inventory.ofKind<Service>('/Service').map(({ namespace, name, object }) => [`${namespace}/${name}`, object.spec]),
  );
  for (const entry of ingresses) {
    const spec = inventory.fieldOf(entry).get('spec');
    const paths = spec.items('rules').flatMap((rule) => rule.get('http').items('paths'));
    for (const backend of [spec.get('defaultBackend'), ...paths.map((path) => path.get('backend'))]) {
      const { name, port } = backend.value?.service ?? {};
      const { type, ports } = services.get(`${entry.namespace}/${name}`) ?? {};
      if (!port || !ports || type === 'ExternalName') continue;
      if (ports.some((each) => (port.name ? each.name === port.name : each.port === port.number))) continue;
      const fix = `use one of ${ports
        .slice(0, 20)
        .map((each) => (port.name && each.name) || each.port)
        .join(', ')}`;
      backend.get('service').get('port').warn('backend-port-matches-nothing', `Service ${name} has no such port`, fix);
    }
  }
}
