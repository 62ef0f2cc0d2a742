import { append, isRecord, own } from '../../kubernetes/json';
import { suggestName } from '../../kubernetes/suggest';
import type { Service } from '../../kubernetes/types';
import type { Entry, Inventory } from './inventory';

// Bounds the work for one monitor, so that the whole stays linear. Past it, nothing is claimed.
const maxCandidates = 200;

/** A ServiceMonitor picks Services by their own labels, and their ports by name. */
export function checkMonitors(inventory: Inventory): void {
  const monitors = inventory.ofKind('monitoring.coreos.com/ServiceMonitor');
  if (monitors.length === 0) return;
  const byLabel = new Map<string, Entry<Service>[]>();
  for (const service of inventory.ofKind<Service>('/Service')) {
    for (const [key, value] of Object.entries(service.object.metadata?.labels ?? {})) {
      append(byLabel, `${service.namespace} ${key} ${value}`, service);
    }
  }
  for (const monitor of monitors) {
    const at = (path: string): unknown => inventory.fieldsAt(monitor, `spec.${path}`)[0]?.value;
    const wanted = at('selector.matchLabels');
    const [only, ...more] = [at('namespaceSelector.matchNames') ?? monitor.namespace].flat();
    if (!isRecord(wanted) || at('selector.matchExpressions') || at('namespaceSelector.any') || more.length > 0)
      continue;
    const labels = Object.entries(wanted);
    if (typeof only !== 'string') continue;
    const [candidates = []] = labels
      .map(([key, value]) => (typeof value === 'string' && byLabel.get(`${only} ${key} ${value}`)) || [])
      .sort((left, right) => left.length - right.length);
    if (candidates.length > maxCandidates) continue;
    const picked = candidates.filter(({ object }) =>
      labels.every(([key, value]) => own(object.metadata?.labels, key) === value),
    );
    const names = picked.flatMap(({ object }) => object.spec?.ports ?? []).flatMap(({ name }) => name ?? []);
    for (const port of picked[0] ? inventory.fieldsAt(monitor, 'spec.endpoints.*.port') : []) {
      if (typeof port.value !== 'string' || names.includes(port.value)) continue;
      const fix = names.length > 0 ? suggestName(port.value, names) : "name the Service's port";
      port.warn(
        'backend-port-matches-nothing',
        `Service ${picked[0]?.name} has no port of this name, so nothing is scraped`,
        fix,
      );
    }
  }
}
