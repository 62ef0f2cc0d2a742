import { valueAt } from '../../kubernetes/field-path';
import type { KubernetesObject } from '../../kubernetes/object';
import { groupKindOf } from '../../kubernetes/object';
import type { Deployment } from '../../kubernetes/types';

/** Copies of a bundle's deployed objects. Each part of the export takes those that it has a place for. */
export class Contents {
  readonly deployments: readonly Deployment[];
  private readonly taken = new Set<object>();

  constructor(
    private readonly objects: readonly KubernetesObject[],
    readonly namespace: string,
  ) {
    this.deployments = this.ofKind<Deployment>('apps/Deployment').filter((each) => this.isAtHome(each));
    this.take(...this.deployments);
  }

  get rest(): KubernetesObject[] {
    return this.objects.filter((object) => !this.taken.has(object));
  }

  /** The objects have passed validation, so they have the shape of their kind. */
  ofKind<Kind = KubernetesObject>(...groupKinds: string[]): Kind[] {
    return this.objects.filter((object) => groupKinds.includes(groupKindOf(object))) as Kind[];
  }

  isAtHome(object: object): boolean {
    return (valueAt(object, ['metadata', 'namespace']) ?? this.namespace) === this.namespace;
  }

  take(...objects: object[]): void {
    for (const object of objects) this.taken.add(object);
  }
}
