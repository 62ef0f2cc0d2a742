import type { FieldPath } from '../../kubernetes/field-path';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import type { PodTemplateSpec } from '../../kubernetes/types';
import { Field } from '../kinds/field';
import type { Reporter } from '../report';

export interface Entry<T = KubernetesObject> {
  readonly object: T;
  /** The empty string where the object states none, and so goes to whichever namespace it is applied in. */
  readonly namespace: string;
  readonly name: string;
  readonly index: number;
}

export interface Workload extends Entry {
  readonly path: FieldPath;
  readonly template: PodTemplateSpec;
}

export function append<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

/** The objects under check, sorted by kind in one pass. */
export class Inventory {
  readonly entries: Entry[] = [];
  readonly workloads: Workload[] = [];
  private readonly byKind = new Map<string, Entry[]>();

  constructor(
    objects: readonly KubernetesObject[],
    readonly reporterFor: (index: number) => Reporter,
  ) {
    objects.forEach((object, index) => {
      const entry = { object, index, namespace: object.metadata?.namespace ?? '', name: object.metadata?.name ?? '' };
      this.entries.push(entry);
      append(this.byKind, groupKindOf(object), entry);
      const pod = object.kind === 'PodTemplate' ? undefined : tryFindPodTemplate(object);
      if (pod) this.workloads.push({ ...entry, ...pod });
    });
  }

  ofKind<T>(groupKind: string): readonly Entry<T>[] {
    return (this.byKind.get(groupKind) ?? []) as Entry<T>[];
  }

  fieldOf<T>({ object, index }: Entry<T>): Field<T> {
    return Field.root(object, this.reporterFor(index));
  }
}
