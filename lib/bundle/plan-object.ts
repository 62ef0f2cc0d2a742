import { Chart } from 'cdk8s';
import { Construct } from 'constructs';
import { declare } from '../construct/declare';
import { toPlainData } from '../construct/plain-data';
import { copyJson } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';

/** A plain object that a task names. It is no ApiObject, so cdk8s's own App never writes it beside the others. */
export class PlanObject extends Construct {
  private readonly object: KubernetesObject;

  constructor(scope: Construct, id: string, object: KubernetesObject, namespace: string) {
    super(scope, id);
    // Until a task other than a delete names it.
    declare(this).object = { isReference: true };
    const labels = { ...Chart.of(this).labels, ...object.metadata?.labels };
    const metadata = { ...object.metadata, namespace: object.metadata?.namespace ?? namespace };
    this.object = { ...object, metadata: Object.keys(labels).length > 0 ? { ...metadata, labels } : metadata };
  }

  toJson(): KubernetesObject {
    return copyJson(toPlainData(this.object, this)) as KubernetesObject;
  }
}
