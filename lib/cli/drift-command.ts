import type { Command } from 'commander';
import { findDrift } from '../cluster/drift/drift';
import { Catalog } from '../cluster/plans/catalog';
import { WrongCall } from '../cluster/wrong-call';
import { readSynthesizedFolder } from '../output/synthesized-folder';
import { collect } from './arguments';
import { driftFormats, isMatch } from './drift-format';
import { driftHelp } from './help/drift';
import { addClusterOptions, openStore, type StateFlags } from './plan-cluster';
import { addFolderAction, bundleOption, formatOption } from './plan-options';

interface Flags extends StateFlags {
  readonly format: keyof typeof driftFormats;
  readonly ignoreManager?: readonly string[];
}

async function drift(directory: string, flags: Flags): Promise<void> {
  const folder = readSynthesizedFolder(directory);
  const catalog = new Catalog(folder);
  const scope = flags.bundle === undefined ? catalog.app : catalog.find(flags.bundle);
  const ignoredManagers = flags.ignoreManager ?? [];
  const report = await findDrift(await openStore(flags), { folder, catalog, scope, ignoredManagers });
  console.log(driftFormats[flags.format](report));
  if (!isMatch(report)) process.exitCode = 1;
}

export function configure(command: Command): void {
  addFolderAction(command, (directory: string, flags: Flags) =>
    // Exit code 1 says that the cluster differs, so it cannot also stand for a comparison that was not made.
    drift(directory, flags).catch((error: Error) => Promise.reject(new WrongCall(error.message, { cause: error }))),
  )
    .addOption(bundleOption())
    .addOption(formatOption('markdown', 'json'))
    .option('--ignore-manager <name>', 'a field manager whose changes are no drift; may be repeated', collect)
    .addHelpText('after', driftHelp);
  addClusterOptions(command);
}
