import { Construct } from 'constructs';
import { reportProblems } from '../construct/declare';
import { type CustomResourceDefinition, definedGroupKind } from '../kubernetes/crd';
import { valueAt } from '../kubernetes/field-path';
import { isRecord, own, recordOf } from '../kubernetes/json';
import { type Problem, under } from '../kubernetes/problem';
import type { PolicyRule } from '../kubernetes/types';
import { filledText, matching, objectOf, oneOf, someOf } from '../props/checks';
import { tryReadRelease } from './release-files';

/**
 * A release of an operator that opsynth does not know. Its rights are those of the role in your files that may write the
 * status of its kinds. The Deployment, the way in which props fill a resource, and the rights if there is no such role,
 * are those of the closest known release.
 *
 * Pods are not predicted, so `predictPod` throws, and a `ValkeyCluster` with `backup` needs an `image`. Set a field that
 * has no prop with a JSON patch.
 */
export interface OperatorReleaseFiles {
  /** Such as `0.8.0`. The operator's image has this tag, after a `v`. */
  readonly version: string;
  /** YAML or JSON files, and folders of them, with its CRDs and its role. Its install file will do. */
  readonly paths: readonly string[];
}

/** What every release of a store's operator says of itself. */
export interface OperatorRelease {
  /** What the `release` prop calls it. */
  readonly name: string;
  readonly version: string;
  /** Undefined if its project publishes none for it. */
  readonly image: string | undefined;
  /** With a kind, it may leave out the others, which take time to build. */
  readonly crds: (kind?: string) => readonly CustomResourceDefinition[];
  /** What the operator calls in each namespace that it watches. */
  readonly rules: readonly PolicyRule[];
  readonly clusterRules?: readonly PolicyRule[];
  /** It comes from the user's files, so nothing is known of its pods. */
  readonly isUnknown?: boolean;
}

/** The releases of one operator that opsynth knows: the default one first, and the newest last. */
export type KnownReleases<Release> = readonly [Release, ...Release[]];

export interface ChosenRelease<Release> {
  readonly release: Release;
  readonly problems: readonly Problem[];
}

/** The CRD of a kind that opsynth writes, which every release has. */
export function crdIn(release: OperatorRelease, kind: string): CustomResourceDefinition {
  return release.crds(kind).find(({ spec }) => spec.names.kind === kind) as CustomResourceDefinition;
}

const checkFiles = objectOf(
  {
    version: matching(/^v?\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$/, "use the release's version, such as '0.8.0'"),
    paths: someOf(filledText),
  },
  ...['version', 'paths'],
);

/** How many fields of one schema the other lacks. */
function countMissing(ours: unknown, theirs: unknown): number {
  const [fields, others] = [ours, theirs].map((schema) => recordOf(valueAt(schema, ['properties'])));
  return Object.entries(fields ?? {}).reduce((sum, [name, field]) => {
    const other = own(others, name);
    return sum + (other === undefined ? 1 : countMissing(field, other));
  }, 0);
}

/** The known release whose fields the CRDs keep best, and of several such the newest. */
function closestTo<Release extends OperatorRelease>(
  crds: readonly CustomResourceDefinition[],
  known: KnownReleases<Release>,
): Release {
  const distances = known.map((release) =>
    release.crds().reduce((sum, ours) => {
      const [version] = ours.spec.versions;
      const theirs = crds.find((each) => definedGroupKind(each) === definedGroupKind(ours));
      const same = theirs?.spec.versions.find(({ name }) => name === version?.name);
      return sum + countMissing(version?.schema?.openAPIV3Schema, same?.schema?.openAPIV3Schema);
    }, 0),
  );
  return known[distances.lastIndexOf(Math.min(...distances))] as Release;
}

function fromFiles<Release extends OperatorRelease>(
  files: OperatorReleaseFiles,
  known: KnownReleases<Release>,
): ChosenRelease<Release> {
  const [usual] = known;
  const problems = checkFiles(['release'], files);
  const needed = usual.crds().map(definedGroupKind);
  const contents = problems.length === 0 ? tryReadRelease(files.paths, needed, problems) : undefined;
  if (!contents) return { release: usual, problems };
  const { crds, rights } = contents;
  const closest = closestTo(crds, known);
  const version = files.version.replace(/^v/, '');
  const image = usual.image?.replace(/:[^:]*$/, `:v${version}`);
  const borrowed = rights ? '' : `; the files have no role for the operator, so it gets the rights of ${closest.name}`;
  const message = `opsynth does not know v${version}, so resources are checked against its CRDs, but their pods are not predicted${borrowed}`;
  return {
    release: { ...closest, ...rights, name: `v${version}`, version, image, crds: () => crds, isUnknown: true },
    problems: [{ rule: 'unknown-operator-release', path: ['release'], message }],
  };
}

// An operator and all of its resources share one object, so its files are read once.
const readFiles = new WeakMap<object, WeakMap<object, ChosenRelease<OperatorRelease>>>();

/** The release that a `release` prop stands for. After a mistake it is the default one. */
export function chooseRelease<Release extends OperatorRelease>(
  known: KnownReleases<Release>,
  given: unknown,
): ChosenRelease<Release> {
  if (isRecord(given)) {
    const ofOperator = readFiles.get(known) ?? new WeakMap<object, ChosenRelease<OperatorRelease>>();
    const chosen = ofOperator.get(given) ?? fromFiles(given as unknown as OperatorReleaseFiles, known);
    readFiles.set(known, ofOperator.set(given, chosen));
    return chosen as ChosenRelease<Release>;
  }
  const problems = oneOf(...known.map(({ name }) => name))(['release'], given).map((problem) => ({
    ...problem,
    message: `${problem.message} (for any other release, give { version, paths })`,
  }));
  return { release: known.find(({ name }) => name === given) ?? known[0], problems };
}

// For each app, the releases of operators installed elsewhere of which a resource has spoken.
const reported = new WeakMap<Construct, Set<unknown>>();

/** The release of a resource's operator. If that is no construct, the first of its resources reports for it. */
export function releaseFor<Release extends OperatorRelease>(
  resource: Construct,
  known: KnownReleases<Release>,
  operator: unknown,
): Release {
  const given = valueAt(operator, ['release']);
  const { release, problems } = chooseRelease(known, given);
  if (problems.length === 0 || Construct.isConstruct(operator)) return release;
  const { root } = resource.node;
  const seen = reported.get(root) ?? new Set();
  if (!seen.has(given)) reportProblems(resource, under(['operator'], problems));
  reported.set(root, seen.add(given));
  return release;
}
