import type { KubernetesObject } from '../../kubernetes/object';
import type { Schema } from '../../kubernetes/schema';
import type { LocatedFinding } from '../finding';
import { ObjectReporter } from '../object-reporter';
import type { Reporter } from '../report';
import { decodeCustomResource } from './definitions';
import { SchemaNode } from './schema-node';

// The Prometheus operator's kinds, as far as our constructs write them, with the plainest fields beside those.

function specOf(kind: string): Schema | undefined {
  const text: Schema = { type: 'string' };
  const flag: Schema = { type: 'boolean' };
  const texts: Schema = { type: 'object', additionalProperties: text };
  const units = ['y', 'w', 'd', 'h', 'm', 's', 'ms'].map((unit) => `([0-9]+${unit})?`).join('');
  const duration: Schema = { type: 'string', pattern: `^(0|${units})$` };
  const list = (items: Schema): Schema => ({ type: 'array', items });
  const object = (properties: Record<string, Schema>, ...required: string[]): Schema => ({
    type: 'object',
    properties,
    required,
  });
  if (kind === 'ServiceMonitor') {
    const endpoint = object({ port: text, path: text, interval: duration, scrapeTimeout: duration, honorLabels: flag });
    const namespaceSelector = object({ any: flag, matchNames: list(text) });
    return object(
      { selector: object({ matchLabels: texts }), endpoints: list(endpoint), jobLabel: text, namespaceSelector },
      'selector',
      'endpoints',
    );
  }
  if (kind !== 'PrometheusRule') return undefined;
  const expr: Schema = { 'x-kubernetes-int-or-string': true };
  const rule = object({ alert: text, record: text, expr, for: duration, labels: texts, annotations: texts }, 'expr');
  const group = object({ name: { ...text, minLength: 1 }, interval: duration, rules: list(rule) }, 'name');
  return object({
    groups: { ...list(group), 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] },
  });
}

const roots = new Map<string, SchemaNode>();

function tryRootOf({ apiVersion, kind }: KubernetesObject): SchemaNode | undefined {
  if (apiVersion !== 'monitoring.coreos.com/v1') return undefined;
  const spec = roots.has(kind) ? undefined : specOf(kind);
  if (spec) roots.set(kind, new SchemaNode({ type: 'object', properties: { spec }, required: ['spec'] }, true));
  return roots.get(kind);
}

/**
 * Checks a ServiceMonitor or a PrometheusRule whose CRD was not given. False if it is neither, or has a field that is
 * not known here. The cluster's CRD may be older and looser, so whatever is wrong is a warning.
 */
export function tryCheckMonitoring(object: KubernetesObject, reporter: Reporter): boolean {
  const root = tryRootOf(object);
  if (!root) return false;
  const findings: LocatedFinding[] = [];
  // The caller checks the metadata, and the annotation that suppresses findings must not hide an unknown field here.
  const bare = { ...object, metadata: {} };
  const version = { name: 'v1', served: true, storage: true };
  decodeCustomResource(bare, { version, root }, new ObjectReporter(reporter.kubernetesVersion, bare, 0, findings));
  if (findings.some(({ rule }) => rule === 'unknown-field')) return false;
  for (const finding of findings) reporter.warning(finding);
  return true;
}
