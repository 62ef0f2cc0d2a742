import type { Construct } from 'constructs';
import { identityKeys, pickProps } from '../bundle/props';
import { declareOrigins, reportProblems } from '../construct/declare';
import { OperatorBundle } from '../import/operator-bundle';
import { addBackup, restoreParameters } from './backup';
import { connectionTo, type ValkeyConnection } from './connection';
import { handOverParameters } from './hand-over';
import { addMigration, migrationParameters } from './migrate';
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
    const { backup } = props;
    const parameters = {
      ...migrationParameters(props),
      ...(backup && restoreParameters),
      ...handOverParameters(props),
    };
    super(scope, id, { ...pickProps(props, identityKeys), parameters });
    reportProblems(this, problems);
    declareOrigins(this, props, replicatedOrigins);
    const { name, namespace } = this;
    addReplicated(this, { ...props, name });
    this.connection = connectionTo(this, `${name}.${namespace}.svc`, props);
    this.readConnection = connectionTo(this, `${readServiceName(name)}.${namespace}.svc`, props);
    if (backup) addBackup(this, { name, namespace, props, backup, connection: this.connection });
    addMigration(this, { name, namespace, props, connection: this.connection });
  }
}
