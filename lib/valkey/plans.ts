import { platformOf } from '../compile/target';
import type { OperatorBundle } from '../import/operator-bundle';
import type { Parameter } from '../plan/parameters';
import { addBackup, restoreParameters } from './backup';
import type { ValkeyConnection } from './connection';
import { handOverParameters } from './hand-over';
import type { JobStore } from './jobs/pod';
import { addMigration, migrationParameters } from './migrate';

/** The parameters of all plans that these props give a store. */
export function planParameters(props: JobStore['props']): Record<string, Parameter> {
  return { ...migrationParameters(props), ...(props.backup && restoreParameters), ...handOverParameters(props) };
}

/** Adds the plans of `backup` and `migrateFrom`, to a store that has `planParameters`. */
export function addDataPlans(bundle: OperatorBundle, props: JobStore['props'], connection: ValkeyConnection): void {
  const store = { name: bundle.name, namespace: bundle.namespace, props, connection, platform: platformOf(bundle) };
  if (props.backup) addBackup(bundle, { ...store, backup: props.backup });
  addMigration(bundle, store);
}
