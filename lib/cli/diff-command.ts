import { type Command, Option } from 'commander';
import { readManifests } from '../yaml/manifest-files';
import type { KubernetesObject } from '../kubernetes/object';
import { ReadError } from '../yaml/read-error';
import { defaultKubernetesVersion, type KubernetesVersion } from '../kubernetes/versions';
import { compareObjects } from '../diff/compare';
import { formatMarkdown, formatText } from '../diff/format';
import { formatJson } from '../diff/json';
import { type DangerKind, dangerKinds } from '../diff/model';
import { redisCrds } from '../redis/release';
import { valkeyCrds } from '../valkey/operator/release';
import { diffHelp } from './help/diff';
import { parseTarget } from './target-option';

const formats = { text: formatText, markdown: formatMarkdown, json: formatJson };

interface Flags {
  readonly format: keyof typeof formats;
  readonly allow?: readonly DangerKind[];
  readonly crd?: readonly string[];
  readonly kubernetes: KubernetesVersion;
}

/** Commander would give `--allow` every word that follows, the folders too. This gives it only the names of dangers. */
function withBoundDangers(args: readonly string[]): string[] {
  const bound: string[] = [];
  for (const word of args) {
    const last = bound.at(-1) ?? '';
    if (last === '--allow') bound[bound.length - 1] = `--allow=${word}`;
    else if (last.startsWith('--allow=') && dangerKinds.some((kind) => kind === word)) bound.push(`--allow=${word}`);
    else bound.push(word);
  }
  return bound;
}

export function configure(command: Command): void {
  const parseOptions = command.parseOptions.bind(command);
  command.parseOptions = (args) => parseOptions(withBoundDangers(args));

  function read(paths: readonly string[]): KubernetesObject[] {
    try {
      return readManifests(paths).map(({ object }) => object);
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      return command.error(`error: ${error.message}`);
    }
  }

  command
    .usage('[options] <old> <new>')
    .argument('[old]', 'the folder before the change')
    .argument('[new]', 'the folder after it')
    .addOption(new Option('--format <format>', 'how to print').choices(Object.keys(formats)).default('text'))
    .addOption(new Option('--allow <dangers...>', 'dangers that do not fail the command').choices(dangerKinds))
    .option('--crd <paths...>', "CRDs that are in neither folder, besides the Valkey and Redis operators'")
    .addOption(
      new Option('--kubernetes <version>', "the cluster's version")
        .argParser(parseTarget)
        .default(defaultKubernetesVersion),
    )
    .addHelpText('after', diffHelp)
    .action((_old, _new, { format, allow = [], crd = [], kubernetes }: Flags) => {
      // `--crd` has taken the folders if they came after it.
      const isTaken = command.args.length === 0 && crd.length > 2;
      const [oldPath, newPath] = isTaken ? crd.slice(-2) : command.args;
      if (oldPath === undefined || newPath === undefined)
        return command.error(`error: missing required argument '${oldPath === undefined ? 'old' : 'new'}'`);
      const crds = [...valkeyCrds(), ...redisCrds(), ...read(isTaken ? crd.slice(0, -2) : crd)];
      const changes = compareObjects(read([oldPath]), read([newPath]), { kubernetesVersion: kubernetes, crds });
      console.log(formats[format](changes, allow));
      if (changes.some(({ dangers }) => dangers.some(({ kind }) => !allow.includes(kind)))) process.exitCode = 1;
    });
}
