import { type Command, Option } from 'commander';
import { readManifests } from '../yaml/manifest-files';
import type { KubernetesObject } from '../kubernetes/object';
import { ReadError } from '../yaml/read-error';
import { defaultKubernetesVersion, type KubernetesVersion, kubernetesVersions } from '../kubernetes/versions';
import { compareObjects } from '../diff/compare';
import { formatMarkdown, formatText } from '../diff/format';
import { type DangerKind, dangerKinds } from '../diff/model';
import { redisCrds } from '../redis/crds';
import { valkeyCrds } from '../valkey/operator/crds';

interface Flags {
  readonly format: 'text' | 'markdown';
  readonly allow?: readonly DangerKind[];
  readonly crd?: readonly string[];
  readonly kubernetes: KubernetesVersion;
}

export function configure(command: Command): void {
  function read(paths: readonly string[]): KubernetesObject[] {
    try {
      return readManifests(paths).map(({ object }) => object);
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      return command.error(`error: ${error.message}`);
    }
  }

  command
    .argument('<old>', 'the folder before the change')
    .argument('<new>', 'the folder after it')
    .addOption(new Option('--format <format>', 'how to print').choices(['text', 'markdown']).default('text'))
    .addOption(new Option('--allow <dangers...>', 'dangers that do not fail the command').choices(dangerKinds))
    .option('--crd <paths...>', 'CRDs that are in neither folder')
    .addOption(
      new Option('--kubernetes <version>', "the cluster's version")
        .choices(kubernetesVersions)
        .default(defaultKubernetesVersion),
    )
    .addHelpText(
      'after',
      '\nExits 0 with no danger, 1 with any that is not allowed, and 2 on a wrong call or unreadable input.',
    )
    .action((oldPath: string, newPath: string, { format, allow = [], crd = [], kubernetes }: Flags) => {
      const crds = [...valkeyCrds(), ...redisCrds(), ...read(crd)];
      const changes = compareObjects(read([oldPath]), read([newPath]), { kubernetesVersion: kubernetes, crds });
      console.log(format === 'markdown' ? formatMarkdown(changes) : formatText(changes));
      if (changes.some(({ dangers }) => dangers.some(({ kind }) => !allow.includes(kind)))) process.exitCode = 1;
    });
}
