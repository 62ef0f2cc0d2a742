import { findMentions } from '../../import/manifests/mentions';
import { moveObjects } from '../../import/manifests/move';
import { forEachReference } from '../../import/kudo/conventions';
import { copyJson, type JsonRecord } from '../../kubernetes/json';
import { describeObject, groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { listSome } from '../../kubernetes/problem';
import { uniqueNames } from '../../plan/derive';
import type { PipedFile } from '../../plan/model';
import type { Resource } from '../../plan/program';
import type { BundleExport } from '../bundle-export';
import type { FlatBundle, FlatTask } from './flatten';
import { Marks } from './template-text';

export interface Templates {
  /** The file's name in `templates/`, by the object's id. Another Namespace than the bundle's has none. */
  readonly names: ReadonlyMap<string, string>;
  readonly texts: ReadonlyMap<string, string>;
  /** What templates call each piped file, under `.Pipes`. */
  readonly handles: ReadonlyMap<PipedFile, string>;
  readonly namespaceManifest?: string;
}

function idsOf(task: FlatTask): readonly string[] {
  return task.kind === 'dummy' ? [] : task.kind === 'pipe' ? [task.pod] : task.resources;
}

/** The kind comes last, since KUDO takes any file that ends in `operator.yaml` or `params.yaml` for that file. */
function baseNameOf({ kind, metadata }: KubernetesObject): string {
  const name = `${(metadata?.name ?? '').slice(0, 100)}-${kind}`.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  return /(operator|params)$/.test(name) ? `${name}-resource` : name;
}

/** The objects with the mark wherever they mean the bundle's own namespace, in the same order. */
function withNamespaceMark(objects: readonly KubernetesObject[], from: string, mark: string): KubernetesObject[] {
  const result: KubernetesObject[] = [];
  // A move may give an object twice, and then the moved one is the second.
  const numbered = objects.map((object, opsynthIndex) => ({ ...object, opsynthIndex }));
  for (const { opsynthIndex, ...object } of moveObjects(numbered, from, mark))
    result[opsynthIndex as number] = copyJson(object);
  return result;
}

function reportNamespaces(objects: readonly KubernetesObject[], mark: string, { bundle, warn }: BundleExport): void {
  const guests = objects.filter(({ metadata }) => (metadata?.namespace ?? mark) !== mark);
  if (guests.length > 0) {
    warn(
      `KUDO puts every object in the instance's namespace, and so misplaces ${listSome(guests.map(describeObject))}`,
    );
  }
  const fixed = objects.filter((object) => findMentions([object], bundle.namespace).length > 0);
  if (fixed.length > 0) {
    const names = listSome(fixed.map(({ kind, metadata }) => `${kind} ${metadata?.name}`));
    warn(
      `'${bundle.namespace}' stays written out in ${names}; if it means the namespace there, install the package into that one`,
    );
  }
}

/** One template for each object that a task names. */
export function templatesOf(job: BundleExport, flat: FlatBundle, runTime: readonly string[]): Templates {
  const { synthesis, bundle, warn } = job;
  const tasks = [...flat.tasks.values()];
  const isNamespace = ({ object }: Resource): boolean => groupKindOf(object) === '/Namespace';
  const named = [...new Set(tasks.flatMap(idsOf))].flatMap((id) => synthesis.resources.get(id) ?? []);
  const home = [...named, ...[...synthesis.resources.values()].filter((each) => each.bundle === bundle.id)].find(
    (each) => isNamespace(each) && each.object.metadata?.name === bundle.namespace,
  );
  for (const { object } of named.filter((each) => isNamespace(each) && each !== home)) {
    warn(`a package makes no Namespace but its own, so ${describeObject(object)} is left out; create it first`);
  }
  const resources = [...(home ? [home] : []), ...named.filter((each) => !isNamespace(each))];
  const originals = resources.map(({ object }) => object);
  const marks = new Marks(originals);
  const objects = withNamespaceMark(originals, bundle.namespace, marks.namespace);
  reportNamespaces(objects, marks.namespace, job);

  const handleName = uniqueNames();
  const piped = tasks.flatMap((task) => (task.kind === 'pipe' ? task.files : []));
  const handles = new Map(piped.map((file) => [file, handleName('file').replace('-', '')]));
  const pipePods = new Set(tasks.flatMap((task) => (task.kind === 'pipe' ? [task.pod] : [])));
  const fileName = uniqueNames();
  const names = new Map<string, string>();
  const texts = new Map<string, string>();
  resources.forEach(({ id }, index) => {
    const object = objects[index] as KubernetesObject;
    // KUDO adds the container that it reads the files through.
    if (pipePods.has(id)) delete (object.spec as JsonRecord).containers;
    forEachReference(piped.length > 0 ? object : undefined, (kind, holder, key) => {
      const file = piped.find((each) => each.kind === kind && each.name === holder[key]);
      if (file) holder[key] = marks.action(`.Pipes.${handles.get(file)} | quote`);
    });
    const name = `${id === home?.id ? fileName('namespace') : fileName(baseNameOf(object))}.yaml`;
    names.set(id, name);
    texts.set(name, marks.templateOf(object, runTime));
  });
  return { names, texts, handles, namespaceManifest: home && names.get(home.id) };
}
