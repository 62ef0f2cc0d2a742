import type { Construct } from 'constructs';
import { OperatorBundle } from '../bundle/operator-bundle';
import type { ValkeyConnection } from './connection';
import type { ValkeyClusterProps } from './props';
import { addWorkloads } from './workloads';

/** A sharded Valkey: a custom resource if it has an `operator`, and plain workloads if not. */
export class ValkeyCluster extends OperatorBundle {
  /** How clients reach the cluster. */
  readonly connection: ValkeyConnection;

  constructor(scope: Construct, id: string, props: ValkeyClusterProps) {
    const { name = id, namespace, createNamespace } = props;
    super(scope, id, { name, namespace, createNamespace });
    this.connection = addWorkloads(this, { ...props, name });
  }
}
