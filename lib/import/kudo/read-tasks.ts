import { isRecord } from '../../kubernetes/json';
import { suggestName } from '../../kubernetes/suggest';
import type { Container } from '../../kubernetes/types';
import { extensionKey, type PipeEntry } from './format';
import type { Source } from './source';

export interface ChildPackage {
  readonly package: string;
  readonly instanceName?: string;
  readonly operatorVersion?: string;
  readonly appVersion?: string;
}

type TaskBody =
  | { readonly kind: 'apply' | 'delete' }
  | { readonly kind: 'toggle'; readonly parameter: string }
  | { readonly kind: 'dummy'; readonly outcome: 'succeed' | 'fail' | 'wait'; readonly message?: string }
  | { readonly kind: 'pipe'; readonly entries: readonly PipeEntry[]; readonly containers?: readonly Container[] }
  | { readonly kind: 'child'; readonly child: ChildPackage };

export type KudoTask = TaskBody & {
  readonly source: Source;
  /** The fields that name its templates: the resources, the pod or the child's parameters. */
  readonly templates: readonly Source[];
};

const kinds = ['Apply', 'Delete', 'Toggle', 'Dummy', 'Pipe', 'KudoOperator'];

function readPipeEntry(source: Source): PipeEntry {
  const [file, envFile] = [source.at('file').text(), source.at('envFile').text()];
  if ((file === undefined) === (envFile === undefined)) source.fail('give either file or envFile');
  const kind = source.at('kind').text();
  if (kind !== 'Secret' && kind !== 'ConfigMap') source.at('kind').fail('use Secret or ConfigMap');
  return {
    handle: source.at('key').requiredText(),
    path: file ?? envFile ?? '',
    kind: kind as PipeEntry['kind'],
    ...(envFile !== undefined && { format: 'env' }),
    ...source.at(extensionKey).pick('name', 'key'),
  };
}

function readTask(source: Source): KudoTask {
  const spec = source.at('spec');
  const kind = source.at('kind').requiredText();
  const some = (list: Source): Source[] => {
    if (list.items().length === 0) list.fail('give at least one');
    return list.items();
  };
  switch (kind) {
    case 'Apply':
    case 'Delete':
      return { source, kind: kind === 'Apply' ? 'apply' : 'delete', templates: some(spec.at('resources')) };
    case 'Toggle': {
      const parameter = spec.at('parameter').requiredText();
      return { source, kind: 'toggle', parameter, templates: some(spec.at('resources')) };
    }
    case 'Pipe': {
      const entries = some(spec.at('pipe')).map(readPipeEntry);
      return {
        source,
        kind: 'pipe',
        entries,
        templates: [spec.at('pod')],
        ...source.at(extensionKey).pick('containers'),
      };
    }
    case 'KudoOperator': {
      const child = {
        package: spec.at('package').requiredText(),
        instanceName: spec.at('instanceName').text(),
        operatorVersion: spec.at('operatorVersion').text(),
        appVersion: spec.at('appVersion').text(),
      };
      return { source, kind: 'child', child, templates: [spec.at('parameterFile')].filter((each) => each.text()) };
    }
    default: {
      if (kind !== 'Dummy' && kind !== '') source.at('kind').fail(suggestName(kind, kinds));
      // An error that is not fatal is retried for ever.
      const failure = spec.at('fatal').flag() ? 'fail' : 'wait';
      const outcome = spec.at('wantErr').flag() ? failure : spec.at('done').flag() ? 'succeed' : 'wait';
      return { source, kind: 'dummy', outcome, templates: [], ...source.at(extensionKey).pick('message') };
    }
  }
}

/** The tasks by name. The early layout has a map of lists of resources. */
export function readTasks(source: Source): Map<string, KudoTask> {
  if (isRecord(source.value)) {
    return new Map(
      source
        .entries()
        .map(([name, each]) => [name, { source: each, kind: 'apply', templates: each.at('resources').items() }]),
    );
  }
  const tasks = new Map<string, KudoTask>();
  for (const item of source.items()) {
    const name = item.at('name').requiredText();
    if (name !== '' && tasks.has(name)) item.at('name').fail('an earlier task has this name; rename one of them');
    tasks.set(name, readTask(item));
  }
  return tasks;
}
