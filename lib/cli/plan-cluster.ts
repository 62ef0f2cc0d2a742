import { type Command, Option } from 'commander';
import { Api } from '../cluster/api/api';
import { Transport } from '../cluster/api/transport';
import { type ClusterFlags, connect } from '../cluster/connect';
import { StateStore } from '../cluster/plans/state';
import { dnsLabel } from '../kubernetes/names';
import { named } from '../props/checks';
import { passing } from './arguments';

export interface StateFlags extends ClusterFlags {
  readonly stateNamespace: string;
  readonly bundle?: string;
}

export function addKubeconfigOptions(command: Command): Command {
  return command
    .option('--kubeconfig <file>', 'the kubeconfig (default: as kubectl)')
    .option('--context <name>', 'the context (default: the current one)');
}

export function addClusterOptions(command: Command): Command {
  // `default` is there before the app's own namespaces, and cannot be deleted.
  const stateNamespace = new Option('--state-namespace <name>', 'where the state and the Leases are').default(
    'default',
  );
  return addKubeconfigOptions(command).addOption(
    stateNamespace.env('OPSYNTH_STATE_NAMESPACE').argParser(passing(named(dnsLabel))),
  );
}

export async function openStore(flags: StateFlags, onWarning?: (text: string) => void): Promise<StateStore> {
  return new StateStore(new Api(new Transport(await connect(flags), onWarning)), flags.stateNamespace);
}

/** Says which cluster a command is about to change, and gives its version. */
export async function announceCluster({ api }: Pick<StateStore, 'api'>): Promise<string> {
  const { gitVersion } = await api.json<{ gitVersion: string }>({ method: 'GET', path: '/version' });
  console.log(`Cluster ${api.transport.connection.description}, Kubernetes ${gitVersion}`);
  return gitVersion;
}

/** The command line that approves the phase of a run with these flags. */
export function approveCommand(directory: string, { kubeconfig, context, stateNamespace }: StateFlags): string {
  const words = [
    ...(directory === 'dist' ? [] : [directory]),
    ...(kubeconfig ? ['--kubeconfig', kubeconfig] : []),
    ...(context ? ['--context', context] : []),
    ...(stateNamespace === 'default' ? [] : ['--state-namespace', stateNamespace]),
  ];
  const quote = (word: string): string => (/^[\w@:=./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
  return ['opsynth plan approve', ...words.map(quote)].join(' ');
}
