import type { Construct } from 'constructs';
import { identityKeys, pickProps } from '../bundle/props';
import { declareOrigins, reportProblems } from '../construct/declare';
import { OperatorBundle } from '../import/operator-bundle';
import { connectionTo, type ValkeyConnection } from './connection';
import { addDataPlans, planParameters } from './plans';
import { addReplicated } from './replicated';
import { checkValkeyProps, replicatedOrigins } from './replicated/checks';
import { readServiceName } from './replicated/layout';
import type { ValkeyProps } from './replicated/props';

/** One Valkey server, or with `replicas` a primary that fails over, behind one address that any client can use. */
export class Valkey extends OperatorBundle {
  /** How clients reach the primary. */
  readonly connection: ValkeyConnection;
  /** How clients reach a replica that is in sync, or the primary if there is none. */
  readonly readConnection: ValkeyConnection;

  constructor(scope: Construct, id: string, givenProps: ValkeyProps) {
    const { props, problems } = checkValkeyProps(givenProps);
    super(scope, id, { ...pickProps(props, identityKeys), parameters: planParameters(props) });
    reportProblems(this, problems);
    declareOrigins(this, props, replicatedOrigins);
    const { name, namespace } = this;
    addReplicated(this, { ...props, name });
    this.connection = connectionTo(this, `${name}.${namespace}.svc`, props);
    this.readConnection = connectionTo(this, `${readServiceName(name)}.${namespace}.svc`, props);
    addDataPlans(this, props, this.connection);
  }
}
