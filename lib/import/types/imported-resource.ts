import type { Construct } from 'constructs';
import { refuseCall } from '../../compile/report';
import { healthFields } from '../../bundle/check-plan-props';
import { declare, declareOrigins, reportProblems } from '../../construct/declare';
import { Manifest } from '../../construct/manifest';
import type { CustomResourceDefinition } from '../../kubernetes/crd';
import { isRecord, type JsonRecord, recordOf } from '../../kubernetes/json';
import { under } from '../../kubernetes/problem';
import type { ObjectMeta } from '../../kubernetes/types';
import type { Health } from '../../plan/health-check';
import { checkProps } from '../../props/check-props';
import { flag, fragment, including, objectOf, or, satisfying } from '../../props/checks';

export const importedKindFormat = 1;

/** What `opsynth import` knows of one kind. Generated files hold it, so it is a stored format. */
export interface ImportedKind {
  readonly format: number;
  /** Its CRD as JSON, without descriptions. */
  readonly crd: string;
  /** Whether its resources hold data. */
  readonly keep: boolean;
  /** By version, where the CRD makes it plain. */
  readonly health: Readonly<Record<string, Health>>;
}

/** An object's metadata as it is pasted. The name is the construct's id by default, and the namespace the chart's. */
export type ImportedMetadata = { readonly [Field in keyof ObjectMeta]?: ObjectMeta[Field] | null };

/**
 * What to use in place of that which `opsynth import` has inferred.
 *
 * If an app uses two versions of a kind whose inferred health differs, neither is waited for until you give a `health`.
 * With `keep: false`, the runner still keeps a resource that looks like a store to it.
 */
export interface ImportedResourceOptions {
  /**
   * When the resources of this kind are healthy, for all of them in the app. With false, as soon as they are applied.
   * @default - as inferred
   */
  readonly health?: Health | false;
  /**
   * The resource holds data, so a prune, a destroy or a cleanup leaves it.
   * @default - as inferred
   */
  readonly keep?: boolean;
}

// A file may have many large kinds, of which a program uses few.
const parsed = new WeakMap<ImportedKind, CustomResourceDefinition>();

function crdOf(kind: ImportedKind): CustomResourceDefinition {
  const crd = parsed.get(kind) ?? (JSON.parse(kind.crd) as CustomResourceDefinition);
  parsed.set(kind, crd);
  return crd;
}

/**
 * The base of the classes that `opsynth import` writes.
 *
 * Such a class takes `(scope, id, props, options?)`. The props are the whole resource, in which `apiVersion` and `kind`
 * may be left out. Its name is the id, unless `metadata` gives one. The class holds its CRD for the checks, and
 * installs nothing.
 */
export class ImportedResource extends Manifest {
  protected constructor(
    scope: Construct,
    id: string,
    props: object,
    givenOptions: ImportedResourceOptions | undefined,
    imported: ImportedKind,
    version: string,
  ) {
    if (imported.format > importedKindFormat)
      refuseCall(`${scope.node.path}/${id}`, 'its class was imported by a later release of opsynth; upgrade to that');
    const crd = crdOf(imported);
    const [apiVersion, kind] = [`${crd.spec.group}/${version}`, crd.spec.names.kind];
    const { props: options, problems } = checkProps(givenOptions, {
      health: or(false, objectOf(healthFields, 'ready')),
      keep: flag,
    });
    const given: JsonRecord = recordOf(props);
    const entries = Object.entries(recordOf(given.metadata)).filter(([, value]) => value != null);
    const metadata = { name: id, ...Object.fromEntries(entries) };
    const { keep = imported.keep, health } = options;
    super(scope, id, { ...given, apiVersion, kind, metadata }, { crd: () => crd, keep, ...(health && { health }) });

    const declared = declare(this);
    const inferredHealth = health !== false && (imported.health[version] ?? false);
    declared.object = { ...declared.object, inferredHealth, refusesBadPods: true };
    const only = (wanted: string): ReturnType<typeof satisfying> =>
      satisfying((value) => value === wanted, `this class writes '${wanted}'; use the class for that one`);
    const checkHead = including({ apiVersion: only(apiVersion), kind: only(kind), metadata: or(null, fragment) });
    reportProblems(this, [...checkHead([], props), ...under(['options'], problems)]);
    if (isRecord(props)) declareOrigins(this, props, { '': '' });
  }
}
