import { type FieldPath, valueAt } from '../kubernetes/field-path';
import { isRecord, type JsonRecord } from '../kubernetes/json';
import { type Problem, under } from '../kubernetes/problem';
import { suggestName } from '../kubernetes/suggest';
import type { Container, PodSpec, PodTemplateSpec, ResourceRequirements, Volume } from '../kubernetes/types';
import { mendedMerge, mergePodList } from './mended-merge';
import type { ContainerPatch, Patch } from './patch';
import { checkProbe, probeKinds, type ProbeSettings, toProbe } from './probes';

/** Changes to a construct's pods. They apply in the order listed here, so a later one wins. */
export interface PodCustomization {
  /**
   * The image of the main container.
   * @default - the construct's own
   */
  readonly image?: string;
  /**
   * Requests and limits of the main container. They replace the defaults whole.
   * @default - the construct's own
   */
  readonly resources?: ResourceRequirements;
  /**
   * Probes of the main container.
   * @default - the construct's own
   */
  readonly probes?: ProbeSettings;
  /**
   * Merged into the containers of the same name. One with a new name is appended, and needs an image.
   * @default - no changes
   */
  readonly containers?: readonly ContainerPatch[];
  /**
   * As `containers`. New ones run after the construct's own.
   * @default - no changes
   */
  readonly initContainers?: readonly ContainerPatch[];
  /**
   * Merged by name. A new source, such as `secret` for `emptyDir`, replaces the old one.
   * @default - no changes
   */
  readonly volumes?: readonly (Patch<Volume> & { readonly name: string })[];
  /**
   * A patch for everything else: labels, annotations, tolerations, affinity and so on.
   * @default - no changes
   */
  readonly podTemplate?: Patch<PodTemplateSpec>;
}

export const podCustomizationKeys = [
  'image',
  'resources',
  'probes',
  'containers',
  'initContainers',
  'volumes',
  'podTemplate',
] as const satisfies readonly (keyof PodCustomization)[];

const containerLists = ['containers', 'initContainers'] as const;

function withProbes(container: Container, probes: ProbeSettings, problems: Problem[]): Container {
  if (!isRecord(probes as unknown)) {
    problems.push({ path: ['probes'], value: probes, message: `use an object with any of ${probeKinds.join(', ')}` });
    return container;
  }
  const changed: JsonRecord = { ...container };
  for (const [key, input] of Object.entries(probes) as [string, ProbeSettings['startup']][]) {
    if (input === undefined) continue;
    const kind = probeKinds.find((known) => known === key);
    if (!kind) {
      const message = `there is no such probe; ${suggestName(key.replace(/Probe$/, ''), probeKinds)}`;
      problems.push({ path: ['probes', key], message });
      continue;
    }
    const field = `${kind}Probe` as const;
    const patch = input === false ? null : toProbe(input, container);
    changed[field] = mendedMerge('core.v1.Probe', container[field], patch, ['probes', kind], problems);
    if (changed[field] === undefined) Reflect.deleteProperty(changed, field);
  }
  return changed as unknown as Container;
}

function withConvenienceProps(container: Container, props: PodCustomization, problems: Problem[]): Container {
  const { image, resources, probes } = props;
  let changed = container;
  if (typeof image === 'string' && /^\S+$/.test(image)) changed = { ...changed, image };
  else if (image !== undefined) {
    problems.push({ path: ['image'], value: image, message: "use a name such as 'registry.example.com/app:1.2'" });
  }
  if (resources !== undefined) {
    changed = {
      ...changed,
      resources: mendedMerge('core.v1.ResourceRequirements', {}, resources, ['resources'], problems),
    };
  }
  return probes === undefined ? changed : withProbes(changed, probes, problems);
}

/** The prop to blame for a problem in a container's final probe: the last that set the field, or else came close. */
function blame(problem: Problem, list: string, name: string, isMain: boolean, props: PodCustomization): FieldPath {
  const [field = '', ...inProbe] = problem.path;
  const patches = [['podTemplate', 'spec', list], [list]].flatMap((path): FieldPath[] => {
    const items = valueAt(props, path);
    const index = Array.isArray(items) ? items.findIndex((item) => valueAt(item, ['name']) === name) : -1;
    return index < 0 ? [] : [[...path, index]];
  });
  const probes = patches.map((path) => [...path, field]);
  if (isMain) probes.push(['probes', String(field).replace(/Probe$/, '')]);
  const isSet = (path: FieldPath): boolean => valueAt(props, path) !== undefined;
  const probe =
    probes.find((path) => isSet([...path, ...inProbe])) ??
    probes.find(isSet) ??
    (patches[0] ? [...patches[0], field] : isMain ? ['container', field] : [list, name, field]);
  return [...probe, ...inProbe];
}

/**
 * Applies a construct's pod props to its default template, and checks the probes of every container that results.
 * The problems' paths are those of the props. The result shares what is unchanged with `template`.
 */
export function customizePod(
  template: PodTemplateSpec,
  mainContainer: string,
  props: PodCustomization,
): { template: PodTemplateSpec; problems: Problem[] } {
  const problems: Problem[] = [];
  const isMain = (container: Container): boolean => container.name === mainContainer;
  const containers = (template.spec?.containers ?? []).map((container) =>
    isMain(container) ? withConvenienceProps(container, props, problems) : container,
  );
  let spec: PodSpec = { ...template.spec, containers };
  for (const list of [...containerLists, 'volumes'] as const) {
    if (props[list] == null) continue;
    const merged = mergePodList<unknown>(list, spec[list], props[list], [list], problems);
    if (merged && (spec[list] || merged.length > 0)) spec = { ...spec, [list]: merged };
  }
  let result: PodTemplateSpec = { ...template, spec };
  if (props.podTemplate != null) {
    result = mendedMerge('core.v1.PodTemplateSpec', result, props.podTemplate, ['podTemplate'], problems) ?? {};
  }
  if (containers.some(isMain) && !result.spec?.containers?.some(isMain)) {
    const path = [spec.containers.some(isMain) ? 'podTemplate' : 'containers'];
    problems.push({ path, message: `this removes the main container '${mainContainer}'; patch it instead` });
    result = template;
  }
  for (const list of containerLists) {
    for (const container of result.spec?.[list] ?? []) {
      for (const kind of probeKinds) {
        const probe = container[`${kind}Probe`];
        for (const problem of probe == null ? [] : under([`${kind}Probe`], checkProbe(probe, kind, container)))
          problems.push({ ...problem, path: blame(problem, list, container.name, isMain(container), props) });
      }
    }
  }
  return { template: result, problems };
}
