import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { isRecord, type JsonRecord, own } from '../../kubernetes/json';
import { tryParseYaml } from '../../yaml/read';
import { placeIn } from './objects';
import type { FromKudoPackageProps } from './props';
import type { Rendered } from './render';
import type { Report } from './report';
import { isFile } from './source';

/** KUDO fetched a named package from a repository. Synthesis uses no network, so it must be on the disk. */
export function tryFindChild(
  name: string,
  parent: string,
  packages: FromKudoPackageProps['packages'],
): string | undefined {
  const given = own(packages, name);
  if (given !== undefined) return given;
  if (isAbsolute(name)) return name;
  if (/^\.\.?([\\/]|$)/.test(name)) return join(parent, name);
  for (let folder = parent; ; folder = join(folder, '..')) {
    const found = [join(folder, name), join(folder, name, 'operator')].find(
      (each) => isFile(join(each, 'operator.yaml')) && resolve(each) !== resolve(parent),
    );
    // What lies above a repository differs from one machine to the next.
    if (found || existsSync(join(folder, '.git')) || dirname(resolve(folder)) === resolve(folder)) return found;
  }
}

/** The values in a rendered `parameterFile`. */
export function childValues(rendered: Rendered | undefined, report: Report): JsonRecord {
  if (!rendered) return {};
  const { documents, problems } = tryParseYaml(rendered.text, rendered.template.file);
  for (const { line, message } of problems) report.error(placeIn(rendered, line), message);
  const { value = {} } = documents[0] ?? {};
  if (!isRecord(value)) report.error(placeIn(rendered), "use a map with one key for each of the child's parameters");
  return isRecord(value) ? value : {};
}
