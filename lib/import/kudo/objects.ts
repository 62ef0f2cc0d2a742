import { formatPath, valueAt } from '../../kubernetes/field-path';
import { isRecord, type JsonRecord } from '../../kubernetes/json';
import { addManifests, type ManifestSet } from '../../yaml/manifest-files';
import type { KubernetesObject } from '../../kubernetes/object';
import { isBuiltInNamespaced } from '../../kubernetes/scope';
import { addKudoLabels, prefixNames } from './conventions';
import type { Use } from './read-plans';
import { type Instance, pipeName, type Rendered } from './render';
import type { Report } from './report';
import { dropUnknownFields } from './unknown-fields';
import { upgradeApi } from './upgrade-api';

/** A place in a template's output, as the template's own line if just one reads the same. */
export function placeIn({ template, text }: Rendered, line = 1): string {
  const [wanted, lines] = [text.split('\n')[line - 1], template.text.split('\n')];
  const start = wanted?.match(/^[^:]+:/)?.[0];
  const only = (test: (each: string) => boolean): number | undefined =>
    lines.filter(test).length === 1 ? lines.findIndex(test) + 1 : undefined;
  const own =
    lines[line - 1] === wanted
      ? line
      : (only((each) => each === wanted) ?? only((each) => !!start && each.startsWith(start)));
  return own ? `${template.file}:${own}` : `${template.file}:${line} (as rendered)`;
}

/** KUDO names the pod, and adds the container through which the files are read. */
function completePipePod(pod: KubernetesObject, use: Use, instance: Instance): KubernetesObject {
  const exported = use.task.kind === 'pipe' ? use.task.containers : undefined;
  const spec = isRecord(pod.spec) ? pod.spec : {};
  if (exported) return { ...pod, spec: { ...spec, containers: exported } };
  const containers = [{ name: 'waiter', image: 'busybox', command: ['sleep', 'infinity'] }];
  const metadata = { ...pod.metadata, name: pipeName(instance.name, use, 'pipepod') };
  return { ...pod, metadata, spec: { ...spec, restartPolicy: 'OnFailure', containers } };
}

function parse(rendered: Rendered, use: Use | 'namespace', instance: Instance, report: Report): KubernetesObject[] {
  const set: ManifestSet = { manifests: [], problems: [], skipped: [] };
  const isPipe = use !== 'namespace' && use.task.kind === 'pipe';
  const before = report.errorCount;
  addManifests(set, rendered.text, rendered.template.file);
  for (const { line, rule, message } of set.problems) {
    if (rule === 'duplicate-key') report.warn(placeIn(rendered, line), 'kudo-duplicate-key', message);
    else report.error(placeIn(rendered, line), message);
  }
  const [first, second] = set.manifests.map(({ object }) => object);
  const onlyKind = isPipe ? 'Pod' : use === 'namespace' ? 'Namespace' : undefined;
  if (onlyKind && before === report.errorCount && (first?.kind !== onlyKind || second)) {
    report.error(placeIn(rendered), `this template must give one ${onlyKind} and nothing else`);
  }
  return set.manifests.flatMap(({ object: written, lineOf }) => {
    let object = isPipe ? completePipePod(written, use, instance) : written;
    if (use === 'namespace') object = { ...object, metadata: { ...object.metadata, name: instance.namespace } };
    if (typeof valueAt(object, ['metadata', 'name']) !== 'string') {
      report.error(
        placeIn(rendered, lineOf(['metadata', 'name'])),
        `give this ${object.kind} a metadata.name that is text`,
      );
      return [];
    }
    const change = upgradeApi(object);
    if (change) {
      const place = placeIn(rendered, lineOf(['apiVersion']));
      if (!change.upgraded) return report.error(place, change.message) ?? [];
      report.warn(place, 'kudo-upgraded-api', change.message);
      object = change.upgraded;
    }
    if (instance.package.layout === 'exported') return [object];
    for (const path of dropUnknownFields(object)) {
      const message = `a ${object.kind} has no field ${formatPath(path)}, so it is left out, as KUDO did`;
      report.warn(placeIn(rendered, lineOf(path)), 'kudo-unknown-field', message);
    }
    addKudoLabels(object, instance);
    (object.metadata as JsonRecord).namespace = instance.namespace;
    if (isBuiltInNamespaced(object) === false) delete (object.metadata as JsonRecord).namespace;
    return [object];
  });
}

export interface PackageObjects {
  /** Equal objects are one and the same, whichever steps render them. */
  readonly byUse: ReadonlyMap<Use | 'namespace', readonly KubernetesObject[]>;
  /** The name of the template that first gave each. */
  readonly origins: ReadonlyMap<KubernetesObject, string>;
}

/** The objects that KUDO would have sent, in APIs that servers still have. */
export function objectsOf(
  rendered: ReadonlyMap<Use | 'namespace', readonly Rendered[]>,
  instance: Instance,
  report: Report,
): PackageObjects {
  const parsed = new Map<Rendered, KubernetesObject[]>();
  const byText = new Map<string, KubernetesObject>();
  const origins = new Map<KubernetesObject, string>();
  const byUse = new Map<Use | 'namespace', KubernetesObject[]>();
  for (const [use, texts] of rendered) {
    if (use !== 'namespace' && use.task.kind === 'child') continue;
    const objects = texts.flatMap((each) => {
      const known = use !== 'namespace' && use.task.kind !== 'pipe' && parsed.get(each);
      if (known) return known;
      const own = parse(each, use, instance, report).map((object) => {
        const text = JSON.stringify(object);
        if (!byText.has(text)) origins.set(object, each.template.name);
        return byText.get(text) ?? (byText.set(text, object), object);
      });
      parsed.set(each, own);
      return own;
    });
    byUse.set(use, objects);
  }
  if (instance.package.layout === 'early') prefixNames([...origins.keys()], instance.name);
  return { byUse, origins };
}
