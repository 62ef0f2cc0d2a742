import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { addManifests, type ManifestSet, tryReadManifests } from '../yaml/manifest-files';
import { readLimits } from '../yaml/read-limits';
import { defaultKubernetesVersion, kubernetesVersions, targetOf } from '../kubernetes/versions';
import { crdsIn, validateFiles } from '../validate/files';
import { collect } from './arguments';
import { validateHelp } from './help/validate';
import { formatGitHub } from './validate-reports/github';
import { formatJUnit } from './validate-reports/junit';
import { formatJson, formatText } from './validate-reports/plain';
import { fails, standardInputName } from './validate-reports/report';
import { formatSarif } from './validate-reports/sarif';

const formats = { text: formatText, json: formatJson, sarif: formatSarif, junit: formatJUnit, github: formatGitHub };

interface Options {
  readonly crd?: readonly string[];
  readonly kubernetes: string;
  readonly format: keyof typeof formats;
  readonly strict?: boolean;
}

const standardInput = '-';

/** Stops just past the size limit, which the reader then reports. */
async function readStandardInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((size += chunk.length) > readLimits.fileBytes) break;
  }
  return Buffer.concat(chunks);
}

async function read(paths: readonly string[]): Promise<ManifestSet> {
  const set = tryReadManifests(paths.filter((path) => path !== standardInput));
  if (paths.includes(standardInput)) addManifests(set, await readStandardInput(), standardInputName);
  return set;
}

async function run(given: readonly string[], options: Options, command: Command): Promise<void> {
  const refuse = (message: string): never => command.error(`error: ${message}`);
  if (given.length === 0 && process.stdin.isTTY) refuse('give files or folders, or - for standard input');
  const [paths, crdPaths] = [given.length > 0 ? given : [standardInput], options.crd ?? []];
  const missing = [...paths, ...crdPaths].filter((path) => path !== standardInput && !existsSync(path));
  if (missing.length > 0) refuse(`no such file or folder: ${missing.join(', ')}`);
  if (paths.includes(standardInput) && crdPaths.includes(standardInput)) refuse('standard input can be read only once');

  let version: string;
  const crds: object[] = [];
  try {
    version = targetOf(options.kubernetes);
    for (const path of crdPaths) crds.push(...crdsIn(await read([path]), `--crd ${path}`));
  } catch (error) {
    return refuse((error as Error).message.replace(/^kubernetesVersion/, '--kubernetes'));
  }

  const set = await read(paths);
  // A pipeline whose first command failed, or a wrong folder, must not pass for valid.
  if (set.manifests.length === 0 && set.problems.length === 0) refuse(`found no objects in ${paths.join(', ')}`);
  const findings = validateFiles(set, { kubernetesVersion: version, crds });
  const report = { findings, set, kubernetesVersion: version, isStrict: options.strict === true };
  process.exitCode = findings.some((finding) => fails(finding, report)) ? 1 : 0;
  console.log(formats[options.format](report));
}

export function configure(command: Command): void {
  const range = `${kubernetesVersions[0]} to ${kubernetesVersions.at(-1)}`;
  command
    .argument('[PATH...]', 'files and folders of YAML or JSON; - or nothing for standard input')
    .option('--crd <PATH>', 'a file or folder with CRDs that the cluster already has; may be repeated', collect)
    .option('--kubernetes <X.Y>', `the version to check against, ${range}`, defaultKubernetesVersion)
    .addOption(
      new Option('--format <FORMAT>', 'how to print the findings').choices(Object.keys(formats)).default('text'),
    )
    .option('--strict', 'exit with 1 on warnings too')
    .addHelpText('after', validateHelp)
    .action(run);
}
