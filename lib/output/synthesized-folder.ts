import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readOwnedPaths } from '../construct/owned-files';
import { readManifests, type SourcedObject } from '../yaml/manifest-files';
import { identityOf, type KubernetesObject } from '../kubernetes/object';
import { formatProblem, listSome } from '../kubernetes/problem';
import { parseYaml } from '../yaml/read';
import type { HealthCheck } from '../plan/health-check';
import type { PlanFile } from '../plan/plan-file';
import { bundleOf, checkPlanFile } from './plan-file-check';
import type { Bundle } from '../plan/program';
import { planFileName } from './plan-file';

/** What the plan file says of one object. */
export interface PlannedObject {
  /** What tasks call it: its identity, with `#2` for a second form. */
  readonly key: string;
  /** The id of its closest bundle. */
  readonly bundle: string;
  readonly keep: boolean;
  /** Whether it may be deleted when it leaves the app. Never true of one that is kept. */
  readonly prune: boolean;
  /** Whether it is in the YAML files, and so part of the desired state. */
  readonly deployed: boolean;
}

export interface FolderObject extends PlannedObject {
  readonly object: KubernetesObject;
}

export interface SynthesizedPlans {
  /** By id, the app first. Their tasks name objects by key. */
  readonly bundles: ReadonlyMap<string, Bundle>;
  readonly health: readonly HealthCheck[];
  /** By key, those of on-demand plans too. */
  readonly objects: ReadonlyMap<string, PlannedObject>;
}

export interface SynthesizedFolder extends SynthesizedPlans {
  readonly planFile: PlanFile;
  readonly objects: ReadonlyMap<string, FolderObject>;
  /** The desired state, in the order of the files. */
  readonly deployed: readonly (FolderObject & SourcedObject)[];
  /** Objects in the files that no plan knows of, such as those added by hand. */
  readonly unplanned: readonly SourcedObject[];
}

function readPlanFile(directory: string): PlanFile {
  const file = join(directory, planFileName);
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`there is no folder ${directory}; synthesize the app first, or name its output folder`);
  }
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new Error(`${directory} has no ${planFileName}; synthesize it with opsynth's App`);
  }
  const [document] = parseYaml(readFileSync(file), file);
  const problems = checkPlanFile(document?.value);
  if (problems.length === 0) return document?.value as PlanFile;
  const lines = problems
    .slice(0, 10)
    .map((each) => `${file}:${document?.lineOf(each.path) ?? 1}: ${formatProblem(each)}`);
  throw new Error([...lines, 'synthesize the folder again, with the version of opsynth that runs it'].join('\n'));
}

function plansOf({ bundles, health = [] }: PlanFile): SynthesizedPlans {
  const objects = new Map<string, PlannedObject>();
  for (const { id: bundle, deployed = [], onDemand = {}, keep = [], noPrune = [] } of bundles) {
    const [kept, unpruned] = [new Set(keep), new Set([...keep, ...noPrune])];
    const add = (key: string, isDeployed: boolean): void =>
      void objects.set(key, { key, bundle, keep: kept.has(key), prune: !unpruned.has(key), deployed: isDeployed });
    for (const key of deployed) add(key, true);
    for (const key of Object.keys(onDemand)) add(key, false);
  }
  return { bundles: new Map(bundles.map((each) => [each.id, bundleOf(each)])), health, objects };
}

/** The plans alone, which is much quicker for a large app. */
export function readSynthesizedPlans(directory: string): SynthesizedPlans {
  return plansOf(readPlanFile(directory));
}

function manifestPaths(directory: string): string[] {
  const owned = readOwnedPaths(directory);
  // `cp dist/* elsewhere` leaves the index behind.
  if (owned.length === 0) return [directory];
  return owned
    .filter((path) => /\.(ya?ml|json)$/.test(path) || /^\d+-/.test(basename(path)))
    .filter((path) => !/^kustomization\.ya?ml$/.test(basename(path)))
    .map((path) => join(directory, path));
}

/** The objects and plans of a folder that the App wrote. Throws if the files and the plans do not belong together. */
export function readSynthesizedFolder(directory: string): SynthesizedFolder {
  return folderOf(readPlanFile(directory), readManifests(manifestPaths(directory)), join(directory, planFileName));
}

/** Joins a checked plan file, which messages call `source`, with the objects that it names. */
export function folderOf(file: PlanFile, manifests: readonly SourcedObject[], source: string): SynthesizedFolder {
  const plans = plansOf(file);
  const objects = new Map<string, FolderObject>();
  const deployed: (FolderObject & SourcedObject)[] = [];
  const unplanned: SourcedObject[] = [];
  for (const manifest of manifests) {
    const planned = plans.objects.get(identityOf(manifest.object));
    if (planned?.deployed && !objects.has(planned.key)) {
      deployed.push({ ...planned, ...manifest });
      objects.set(planned.key, { ...planned, object: manifest.object });
    } else unplanned.push(manifest);
  }
  for (const [key, object] of file.bundles.flatMap(({ onDemand = {} }) => Object.entries(onDemand))) {
    objects.set(key, { ...(plans.objects.get(key) as PlannedObject), object });
  }
  const missing = [...plans.objects.keys()].filter((key) => !objects.has(key));
  if (missing.length > 0)
    throw new Error(`${source} names objects that no file has: ${listSome(missing)}; synthesize the folder again`);
  return { ...plans, planFile: file, objects, deployed, unplanned };
}
