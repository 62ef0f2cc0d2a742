import type { Construct } from 'constructs';
import { identityKeys, pickProps } from '../bundle/props';
import { refuseCall, throwProblems } from '../compile/report';
import { declareOrigins, reportProblems } from '../construct/declare';
import { OperatorBundle } from '../import/operator-bundle';
import type { PodTemplateSpec } from '../kubernetes/types';
import { objectOf, wholeNumber } from '../props/checks';
import { releaseFor } from '../store/operator-releases';
import { checkSharedProps } from './checks';
import { valkeyOrigins } from './checks/origins';
import { addWorkloads } from './cluster';
import type { ValkeyConnection } from './connection';
import { addDataPlans, planParameters } from './plans';
import { addResource, type OperatedCluster, valkeyReleases } from './operator/release';
import type { ValkeyClusterProps } from './props';

/** A sharded Valkey: a custom resource if it has an `operator`, and plain workloads if not. */
export class ValkeyCluster extends OperatorBundle {
  /** How clients reach the cluster. */
  readonly connection: ValkeyConnection;
  readonly #props: ValkeyClusterProps;
  readonly #operated: OperatedCluster | undefined;

  constructor(scope: Construct, id: string, givenProps: ValkeyClusterProps) {
    const { props, problems } = checkSharedProps(givenProps);
    super(scope, id, { ...pickProps(props, identityKeys), parameters: planParameters(props) });
    reportProblems(this, problems);
    declareOrigins(this, props, valkeyOrigins);
    this.#props = props;
    this.#operated = props.operator && addResource(this, props, releaseFor(this, valkeyReleases, props.operator));
    this.connection = this.#operated?.connection ?? addWorkloads(this, { ...props, name: this.name });
    addDataPlans(this, props, this.connection);
  }

  /**
   * The pod template that the operator will build for one member of one shard, as the API server stores it.
   * @throws without an operator, under a release of it that opsynth does not know, and for a pod that the cluster does not have.
   */
  predictPod(shard = 0, member = 0): PodTemplateSpec {
    const { shards, replicas = 0 } = this.#props;
    const where = `${this.node.path}: predictPod`;
    if (!this.#operated)
      refuseCall(this.node.path, 'predictPod needs an operator; without one, the pods are in the StatefulSets');
    const { predictPod } = this.#operated;
    if (!predictPod) refuseCall(this.node.path, 'predictPod needs a release of the operator that opsynth knows');
    throwProblems(
      where,
      objectOf({ shard: wholeNumber(0, shards - 1), member: wholeNumber(0, replicas) })([], { shard, member }),
    );
    return predictPod(shard, member);
  }
}
