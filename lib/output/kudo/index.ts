import type { Files } from '../../construct/owned-files';
import { extensionFormat, packageApiVersion } from '../../import/kudo/format';
import type { OperatorBundle } from '../../import/operator-bundle';
import { copyJson, type JsonRecord } from '../../kubernetes/json';
import { groupKindOf } from '../../kubernetes/object';
import { listSome } from '../../kubernetes/problem';
import type { Resource } from '../../plan/program';
import { formatYaml } from '../../yaml/write';
import { addExport, type BundleExport, type ExportOptions } from '../bundle-export';
import { lowestKubernetesVersion } from '../lowest-version';
import { flatten } from './flatten';
import { kudoParameters, parametersOf } from './parameters';
import { emptyTemplate, extension, kudoPlan, kudoTask } from './plans';
import { type Templates, templatesOf } from './templates';

export type KudoExportOptions = ExportOptions;

// The last release, and the first with every kind of task and parameter that we write.
const kudoVersion = '0.19.0';

// KUDO wants a lowest version from every package. Every API that we write for CRDs and workloads is there by this one.
const anyKubernetesVersion = '1.16.0';

const lenientVersion = /^v?\d+(\.\d+){0,2}(-[-\dA-Za-z.]+)?(\+[-\dA-Za-z.]+)?$/;

/** Health and retention, which KUDO has no words for. */
function careOf({ synthesis, declaration, warn }: BundleExport, { names }: Templates): JsonRecord {
  const resources = [...names.keys()].flatMap((id) => synthesis.resources.get(id) ?? []);
  const kinds = new Set([...resources.map(({ object }) => object), ...declaration.health].map(groupKindOf));
  const health = synthesis.health.filter((check) => kinds.has(groupKindOf(check)));
  const unwatched = resources.filter(
    ({ object }) => object.kind === 'DaemonSet' || health.some((check) => groupKindOf(check) === groupKindOf(object)),
  );
  const describe = (some: readonly Resource[]): string =>
    listSome(some.map(({ object }) => `${object.kind} ${object.metadata?.name}`));
  if (unwatched.length > 0) warn(`KUDO does not wait for ${describe(unwatched)} to be healthy`);
  const kept = resources.filter(({ keep, object }) => keep && object.metadata?.namespace !== undefined);
  if (kept.length > 0) warn(`KUDO deletes ${describe(kept)} with the instance, where opsynth would keep them`);
  const unpruned = resources.filter(({ keep, prune }) => !keep && !prune);
  const filesOf = (some: readonly Resource[]): unknown =>
    some.length > 0 ? some.map(({ id }) => names.get(id)) : undefined;
  return { health: health.length > 0 ? health : undefined, keep: filesOf(kept), noPrune: filesOf(unpruned) };
}

function packageFiles(job: BundleExport): Files {
  const { bundle, version } = job;
  const { description, appVersion, maintainers, url, kubernetesVersion } = bundle.metadata;
  if (version === undefined || !lenientVersion.test(version)) {
    job.fail({
      path: ['version'],
      value: version,
      message: "a KUDO package needs a version such as '1.0.0'; give one",
    });
  }
  const isOddAppVersion = appVersion !== undefined && !lenientVersion.test(appVersion);
  if (isOddAppVersion) job.warn(`KUDO takes only a semantic version as appVersion, so '${appVersion}' is left out`);

  const flat = flatten(job);
  const runTime = [...parametersOf(job, flat)].filter(([, each]) => each.runTime).map(([name]) => name);
  const templates = templatesOf(job, flat, runTime);
  const tasks = [...flat.tasks].map(([name, task]) => kudoTask(name, task, templates, job));
  const operator = {
    apiVersion: packageApiVersion,
    name: bundle.name,
    description,
    operatorVersion: version,
    appVersion: isOddAppVersion ? undefined : appVersion,
    kudoVersion,
    kubernetesVersion: lowestKubernetesVersion(job) ?? anyKubernetesVersion,
    maintainers,
    url,
    namespaceManifest: templates.namespaceManifest,
    tasks,
    plans: Object.fromEntries([...flat.plans].map(([name, plan]) => [name, kudoPlan(name, plan, job)])),
    ...extension({
      format: extensionFormat,
      kubernetesVersion,
      appVersion: isOddAppVersion ? appVersion : undefined,
      ...careOf(job, templates),
    }),
  };
  const texts = new Map(templates.texts);
  if (JSON.stringify(tasks).includes(`"${emptyTemplate.name}"`)) texts.set(emptyTemplate.name, emptyTemplate.text);
  return new Map([
    ['operator.yaml', formatYaml(copyJson(operator))],
    ['params.yaml', formatYaml(copyJson({ apiVersion: packageApiVersion, parameters: kudoParameters(job, flat) }))],
    ...[...texts].map(([name, text]) => [`templates/${name}`, text] as const),
  ]);
}

/**
 * Has the App write the bundle as a KUDO package too, and warn of what that format cannot hold.
 *
 * Each object becomes one template, in which the bundle's namespace is `{{ .Namespace }}` and other text is escaped.
 * Toggles and run-time parameters stay parameters.
 *
 * | In the bundle | Under KUDO |
 * | --- | --- |
 * | Approvals and time limits | The plan runs on, or waits for ever |
 * | Health of custom kinds and DaemonSets | They count as healthy at once |
 * | Other parameters | Their values are fixed |
 * | Objects in other namespaces | They land in the instance's, and other Namespaces are left out |
 * | Objects that hold data | They are deleted with the instance |
 * | A task that runs another plan | That plan's steps are copied in, and run one at a time |
 * | The names of a pipe's results | KUDO chooses them |
 * | An upper bound in `kubernetesVersion` | Only the lower bound counts |
 *
 * The package keeps most of this under `opsynth:` keys (format 1), which KUDO ignores. `fromKudoPackage` reads them,
 * and gives back the same objects and plans, apart from copied-in plans and other Namespaces.
 */
export function exportKudoPackage(bundle: OperatorBundle, options: KudoExportOptions): void {
  addExport(bundle, options, {
    caller: 'exportKudoPackage',
    rule: 'kudo-export',
    files: packageFiles,
  });
}
