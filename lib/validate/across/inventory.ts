import { type FieldPath, valueAt } from '../../kubernetes/field-path';
import { append } from '../../kubernetes/json';
import { describeObject, groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import { isBuiltInNamespaced } from '../../kubernetes/scope';
import type { Container, PodSpec, PodTemplateSpec } from '../../kubernetes/types';
import { Field } from '../kinds/field';
import type { Reporter } from '../report';
import { Lookup } from './lookup';

export interface Entry<T = KubernetesObject> {
  readonly object: T;
  /** The empty string where the object states none, and so goes to whichever namespace it is applied in. */
  readonly namespace: string;
  readonly name: string;
  readonly index: number;
  /** Set for an object that is not given, but that an operator will make from the one at this index. */
  readonly madeBy?: number;
}

export interface Workload extends Entry {
  readonly path: FieldPath;
  readonly template: PodTemplateSpec;
}

// Keeps the work for one reference bounded, however often an object is repeated.
const maxVariants = 20;

/** One of the objects under check. */
export interface Subject {
  /** With the right types. Of a kind with no schema, only its metadata. */
  readonly object: KubernetesObject;
  /** As it was written, so any field may hold anything. */
  readonly given: KubernetesObject;
  readonly reporter: Reporter;
  /** For a predicted object: the `given` of the subject from which an operator will make it. */
  readonly maker?: unknown;
}

/** The objects under check, sorted by kind in one pass. */
export class Inventory {
  readonly entries: Entry[] = [];
  readonly workloads: Workload[] = [];
  private readonly byKind = new Map<string, Entry[]>();
  private readonly byName = new Lookup<Entry>();
  private readonly byIdentity = new Lookup<Entry>();
  private readonly workloadsByIndex = new Map<number, Workload>();

  constructor(private readonly subjects: readonly Subject[]) {
    let indexes: Map<unknown, number> | undefined;
    subjects.forEach(({ object, maker }, index) => {
      if (maker !== undefined) indexes ??= new Map(subjects.map(({ given }, at) => [given, at]));
      const madeBy = maker === undefined ? undefined : indexes?.get(maker);
      const { namespace, name } = object.metadata ?? {};
      // Some tools stamp a namespace on every object.
      const isGlobal = namespace && isBuiltInNamespaced(object) === false;
      const entry = { object, index, madeBy, namespace: (!isGlobal && namespace) || '', name: name ?? '' };
      const groupKind = groupKindOf(object);
      this.entries.push(entry);
      append(this.byKind, groupKind, entry);
      this.byName.add(groupKind, '', entry.name, entry);
      this.byIdentity.add(groupKind, entry.namespace, entry.name, entry);
      const pod = object.kind === 'PodTemplate' ? undefined : tryFindPodTemplate(object);
      if (!pod) return;
      const workload = { ...entry, ...pod };
      this.workloads.push(workload);
      this.workloadsByIndex.set(index, workload);
    });
  }

  ofKind<T>(groupKind: string): readonly Entry<T>[] {
    return (this.byKind.get(groupKind) ?? []) as Entry<T>[];
  }

  /** In any namespace. */
  named(groupKind: string, name: string): readonly Entry[] {
    return this.byName.get(groupKind, '', name) ?? [];
  }

  /** The objects that a reference means. One that states no namespace may be applied in any. Variants make it several. */
  find<T>(groupKind: string, namespace: string, name: string | undefined): readonly Entry<T>[] {
    const found = name && (this.byIdentity.get(groupKind, namespace, name) ?? this.byIdentity.get(groupKind, '', name));
    return (found ? found.slice(0, maxVariants) : []) as Entry<T>[];
  }

  tryWorkloadOf({ index }: Entry<unknown>): Workload | undefined {
    return this.workloadsByIndex.get(index);
  }

  reporterOf({ index }: Entry<unknown>): Reporter {
    return (this.subjects[index] as Subject).reporter;
  }

  fieldOf<T>(entry: Entry<T>): Field<T> {
    return Field.root(entry.object, this.reporterOf(entry));
  }

  podSpecOf(workload: Workload): Field<PodSpec> {
    return this.fieldOf(workload)
      .below([...workload.path, 'spec'])
      .holding(workload.template.spec);
  }

  /** The fields at a path such as `spec.rules.*.name` in an object that may have no schema. `*` is each item of a list. */
  fieldsAt(entry: Entry<unknown>, path: string): Field[] {
    return fieldsBelow(this.fieldOf(entry).holding(this.subjects[entry.index]?.given), path);
  }
}

export function fieldsBelow(root: Field, path: string): Field[] {
  const steps = path.split('.');
  const found: Field[] = [];
  const visit = (value: unknown, keys: FieldPath): void => {
    if (value == null) return;
    const step = steps[keys.length];
    if (step === undefined) found.push(root.below(keys).holding(value));
    else if (step !== '*') visit(valueAt(value, [step]), [...keys, step]);
    else if (Array.isArray(value)) value.forEach((item, index) => visit(item, [...keys, index]));
  };
  visit(root.value, []);
  return found;
}

export function textAt({ value }: Field, ...path: string[]): string | undefined {
  const text = valueAt(value, path);
  return typeof text === 'string' && text !== '' ? text : undefined;
}

/** Init containers too. */
export function containersOf(spec: Field<PodSpec>): Field<Container>[] {
  return [...spec.items('initContainers'), ...spec.items('containers')];
}

export function describeEntry({ object }: Entry<unknown>): string {
  return describeObject(object as KubernetesObject);
}
