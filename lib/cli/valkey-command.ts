import type { Command } from 'commander';
import { Api } from '../cluster/api/api';
import { Transport } from '../cluster/api/transport';
import { type ClusterFlags, connect } from '../cluster/connect';
import { readStatus, type StoreName } from '../cluster/valkey/status';
import { dnsLabel } from '../kubernetes/names';
import { defaultStepSeconds } from '../plan/model';
import { named, volumeSize } from '../props/checks';
import { numberFrom, passing } from './arguments';
import { addKubeconfigOptions } from './plan-cluster';
import { addAction, formatOption } from './plan-options';
import { statusFormats } from './valkey-format';
import { grow } from './valkey-grow';

// These work from the cluster alone, since a store that Pulumi deploys has no synthesized folder.

function addStoreAction<Flags>(
  command: Command,
  action: (api: Api, store: StoreName, flags: Flags) => Promise<void>,
): Command {
  addKubeconfigOptions(command)
    .argument('<name>', 'the Valkey or ValkeyCluster', passing(named(dnsLabel)))
    .option('-n, --namespace <name>', "its namespace (default: the context's)", passing(named(dnsLabel)));
  return addAction(command, async (name: string, flags: Flags & ClusterFlags & { readonly namespace?: string }) => {
    const api = new Api(new Transport(await connect(flags)));
    await action(api, { name, namespace: flags.namespace ?? api.defaultNamespace }, flags);
  });
}

async function status(
  api: Api,
  store: StoreName,
  flags: { readonly format: keyof typeof statusFormats },
): Promise<void> {
  const found = await readStatus(api, store);
  console.log(statusFormats[flags.format](found, api.transport.serverNow()));
  if (found.problems.length + found.unchecked.length > 0) process.exitCode = 1;
}

export function configure(command: Command): void {
  addStoreAction(command.command('status').description('show the members, and the age of the last backup'), status)
    .addOption(formatOption('json'))
    .addHelpText(
      'after',
      '\nExits 0 if all is well, 1 on a problem or if something could not be checked, and 2 on a wrong call.',
    );
  addStoreAction(command.command('grow').description('grow the claims, before another tool deploys the size'), grow)
    .requiredOption('--size <quantity>', 'the new persistence.size, such as 20Gi', passing(volumeSize))
    .option('-y, --yes', 'do not ask')
    .option('--dry-run', 'ask the server whether it would allow it, and change nothing')
    .option('--timeout <seconds>', 'how long the claims may take to grow', numberFrom(1, 86_400), defaultStepSeconds);
}
