import { isAbsolute, join } from 'node:path';
import { isRecord } from '../../kubernetes/json';
import { suggestName } from '../../kubernetes/suggest';
import { parseVersionRange } from '../../kubernetes/version-range';
import type { BundleMetadata, Maintainer } from '../../plan/program';
import { extensionFormat, extensionKey, packageApiVersion } from './format';
import { type KudoParameter, readParameters } from './parameters';
import { type KudoPlans, readPlans } from './read-plans';
import { readTasks } from './read-tasks';
import type { Report } from './report';
import { isFile, Source, tryReadText } from './source';

export interface Template {
  readonly name: string;
  readonly file: string;
  readonly text: string;
}

export interface KudoPackage extends KudoPlans {
  readonly folder: string;
  readonly name: string;
  /** Up to KUDO 0.7 every name got the instance's in front. A package that we exported relies on no convention. */
  readonly layout: 'early' | 'current' | 'exported';
  readonly metadata: BundleMetadata;
  readonly parameters: ReadonlyMap<string, KudoParameter>;
  /** By the field that names each. */
  readonly templates: ReadonlyMap<Source, Template>;
  readonly namespaceManifest?: Template;
  readonly extension: Source;
}

/** KUDO reads a plain version as the lowest, and compares no patch numbers. */
function readVersionRange(field: Source): string | undefined {
  const text = field.text()?.trim();
  const [, major, minor = '0'] = /^v?(\d+)(?:\.(\d+))?(?:\.\d+)?(?:[-+][-+\w.]+)?$/.exec(text ?? '') ?? [];
  if (major !== undefined) return `>=${major}.${minor}`;
  if (text === undefined || parseVersionRange(text) !== undefined) return text;
  return field.fail("use a version such as 1.15.0, or a range such as '>= 1.14'");
}

function readMaintainer(item: Source): Maintainer {
  const [, name = '', email] = isRecord(item.value)
    ? ['', item.at('name').text(), item.at('email').text()?.replace(/^<|>$/g, '')]
    : (/^([^<]*)(?:<(.*)>)?/.exec(item.text() ?? '') ?? []);
  return { name: name.trim(), ...(email && { email }) };
}

function readMetadata(operator: Source): BundleMetadata {
  const maintainers = operator.at('maintainers').items().map(readMaintainer);
  // Checked and then dropped, as no KUDO takes part.
  readVersionRange(operator.at('kudoVersion'));
  return {
    description: operator.at('description').text(),
    version: operator.atAny('operatorVersion', 'version').text(),
    appVersion: operator.at('appVersion').text(),
    maintainers: maintainers.length > 0 ? maintainers : undefined,
    url: operator.at('url').text(),
    kubernetesVersion: readVersionRange(operator.atAny('kubernetesVersion', 'kubeVersion')),
    ...operator.at(extensionKey).pick('kubernetesVersion', 'appVersion'),
  };
}

function templateReader(folder: string, report: Report): (field: Source) => Template | undefined {
  const known = new Map<string, Template | undefined>();
  return (field) => {
    const name = field.requiredText();
    const file = join(folder, 'templates', name);
    if (name === '') return undefined;
    if (isAbsolute(name) || name.split(/[\\/]/).includes('..')) return field.fail('name a file inside templates/');
    if (!isFile(file)) return field.fail(`there is no file ${file}; add it, or correct the name`);
    if (!known.has(name)) {
      const text = tryReadText(file, report);
      known.set(name, text === undefined ? undefined : { name, file, text });
    }
    return known.get(name);
  };
}

function tryReadOperator(folder: string, report: Report): Source | undefined {
  const file = join(folder, 'operator.yaml');
  if (!isFile(file)) {
    const inner = join(folder, 'operator');
    const fix = isFile(join(inner, 'operator.yaml')) ? `use ${inner}` : 'name the folder of an unpacked KUDO package';
    return void report.error(folder, `there is no operator.yaml in it; ${fix}`);
  }
  const operator = Source.tryRead(file, report);
  if (!operator) return undefined;
  if (!isRecord(operator.value)) return operator.fail('use a map with the name, tasks and plans of the package');
  if ((operator.at('apiVersion').value ?? packageApiVersion) !== packageApiVersion) {
    return operator.at('apiVersion').fail(`use ${packageApiVersion}`);
  }
  const extension = operator.at(extensionKey);
  if (extension.value === undefined || extension.at('format').value === extensionFormat) return operator;
  return extension.at('format').fail(`this version of opsynth reads format ${extensionFormat}; upgrade it`);
}

/** Undefined if `operator.yaml` or `params.yaml` cannot be read at all. Other mistakes are only reported. */
export function tryReadPackage(folder: string, report: Report): KudoPackage | undefined {
  const operator = tryReadOperator(folder, report);
  if (!operator) return undefined;
  const name = operator.at('name').requiredText();
  const metadata = readMetadata(operator);
  const tasks = readTasks(operator.at('tasks'));
  const plans = readPlans(operator.at('plans'), tasks, report);
  const used = new Set([...plans.uses.values()].flat().map((use) => use.name));

  const readTemplate = templateReader(folder, report);
  const templates = new Map<Source, Template>();
  for (const [taskName, task] of tasks) {
    if (!used.has(taskName))
      report.warn(task.source.place, 'unused-task', `no plan runs '${taskName}', so it is left out`);
    for (const field of used.has(taskName) ? task.templates : []) {
      const template = readTemplate(field);
      if (template) templates.set(field, template);
    }
  }

  const toggles = [...tasks.values()].filter((task) => task.kind === 'toggle');
  const paramsFile = join(folder, 'params.yaml');
  const params = isFile(paramsFile) ? Source.tryRead(paramsFile, report) : null;
  if (params === undefined) return undefined;
  const switches = new Set(toggles.map(({ parameter }) => parameter));
  const parameters = params ? readParameters(params, switches) : new Map<string, KudoParameter>();
  for (const { source, parameter } of toggles.filter((each) => !parameters.has(each.parameter))) {
    source
      .at('spec')
      .at('parameter')
      .fail(`there is no such parameter; ${suggestName(parameter, parameters.keys())}`);
  }
  const planNames = [...new Set([...plans.plans.keys(), 'deploy', 'update', 'upgrade'])];
  for (const { source, parameter } of parameters.values()) {
    const { trigger = 'deploy' } = parameter;
    if (!planNames.includes(trigger))
      source.at('trigger').fail(`there is no such plan; ${suggestName(trigger, planNames)}`);
  }

  const extension = operator.at(extensionKey);
  const layout = extension.value ? 'exported' : isRecord(operator.at('tasks').value) ? 'early' : 'current';
  const manifestField = operator.at('namespaceManifest');
  const namespaceManifest = manifestField.text() ? readTemplate(manifestField) : undefined;
  return { folder, name, layout, metadata, parameters, templates, namespaceManifest, extension, ...plans };
}
