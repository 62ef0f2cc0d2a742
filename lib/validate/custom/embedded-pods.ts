import { type FieldPath, startsWith, valueAt } from '../../kubernetes/field-path';
import { isRecord, own, recordsIn } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import { kubernetesApi, type Schema } from '../../kubernetes/schema';
import type { PodTemplateSpec } from '../../kubernetes/types';
import { probeHandlers } from '../../pod/probe-rules';
import { silentReporter } from '../decode-object';
import { Field } from '../kinds/field';
import { checkPodTemplate } from '../kinds/pod/pod';
import type { Report, Reporter } from '../report';
import { Decoder } from '../schema/decode';
import { shapeOf } from '../schema/shape';
import { tryFindPodPart } from './pod-parts';

/** No pod can hold this as it is written. It is a warning, unless the resource's construct says otherwise. */
export const embeddedPodRule = 'embedded-pod';
/** The pod is refused unless the operator adds something. */
const incompletePodRule = 'incomplete-pod';

/** `whole` is a template that a selector shows to be used as it is. `filled` is one that has all its images. */
type Completeness = 'whole' | 'filled' | 'part';

/** A template that has nothing but this value. */
function templateWith(at: FieldPath, value: unknown): unknown {
  return at.reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
}

function completenessOf(at: FieldPath, template: unknown, holder: unknown): Completeness {
  const containers = recordsIn(valueAt(template, ['spec', 'containers']));
  if (at.length > 1 || containers.length === 0 || !containers.every(({ image }) => image)) return 'part';
  return at.length === 0 && valueAt(holder, ['selector', 'matchLabels']) ? 'whole' : 'filled';
}

/** Whether a pod rule asks for what operators commonly fill in, such as an image or the handler of a probe. */
function isLeftToOperator({ rule, path }: Report, template: unknown): boolean {
  if (rule === 'invalid-probe') {
    const probe = /Probe$/.test(String(path.at(-1))) && valueAt(template, path);
    return isRecord(probe) && !probeHandlers.some((handler) => probe[handler]);
  }
  return rule === 'required-field' && path.length <= 4 && /^(containers|image|name)$/.test(String(path.at(-1)));
}

/** Whether other fields of the pod, which the operator may set, decide it. */
function dependsOnRest({ rule, path }: Report): boolean {
  return (
    /^(required-field|forbidden-field|unknown-reference|disabled-feature|late-.*)$/.test(rule) || path.includes('sleep')
  );
}

function checkPart(at: FieldPath, path: FieldPath, value: unknown, holder: unknown, reporter: Reporter): void {
  const { kubernetesVersion } = reporter;
  const shape = shapeOf(kubernetesApi(kubernetesVersion), 'core.v1.PodTemplateSpec');
  const template = new Decoder(silentReporter(kubernetesVersion), shape).decode(templateWith(at, value));
  const completeness = completenessOf(at, template, holder);
  const warn = (report: Report, rule: string, prefix: string): void => {
    if (!startsWith(report.path, at)) return;
    const message = report.rule.startsWith('late-') ? report.message : prefix + report.message;
    reporter.warning({ ...report, rule, message, path: [...path, ...report.path.slice(at.length)] });
  };
  const error = (report: Report): void => {
    if (completeness !== 'whole' && isLeftToOperator(report, template)) return;
    if (completeness === 'whole' || !dependsOnRest(report))
      warn(report, embeddedPodRule, 'the pods made from this will be refused: ');
    else if (completeness === 'filled' || report.rule !== 'unknown-reference')
      warn(report, incompletePodRule, 'the pods will be refused unless the operator completes this: ');
  };
  const warning = (report: Report): void => {
    if (completeness === 'whole' || report.rule === 'dropped-field') warn(report, report.rule, '');
  };
  checkPodTemplate(Field.root(template as PodTemplateSpec, { kubernetesVersion, error, warning }));
}

/** Holds the parts of pods in a decoded custom resource to the rules for pods, which no CRD can state. */
export function checkEmbeddedPods(resource: KubernetesObject, root: Schema, reporter: Reporter): void {
  function visit(value: unknown, schema: Schema | boolean | undefined, path: FieldPath, holder: unknown): void {
    if (typeof value !== 'object' || value === null || typeof schema !== 'object') return;
    const key = path.findLast((part) => typeof part === 'string');
    const at = key === undefined ? undefined : tryFindPodPart(key, schema);
    if (at) checkPart(at, path, value, holder, reporter);
    else if (Array.isArray(value)) value.forEach((item, index) => visit(item, schema.items, [...path, index], value));
    else {
      for (const [name, inner] of Object.entries(value))
        visit(inner, own(schema.properties, name) ?? schema.additionalProperties, [...path, name], value);
    }
  }
  const { metadata, status, ...body } = resource;
  visit(body, root, [], undefined);
}
