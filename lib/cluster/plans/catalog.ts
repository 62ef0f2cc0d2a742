import type { KubernetesObject } from '../../kubernetes/object';
import { suggestName } from '../../kubernetes/suggest';
import type { SynthesizedPlans } from '../../output/synthesized-folder';
import { appId, type Bundle, scopesOf } from '../../plan/program';
import { WrongCall } from '../wrong-call';

/** The plans that bring a bundle to its desired state. */
export function isLifecyclePlan(name: string): boolean {
  return name === 'deploy' || name === 'update' || name === 'upgrade';
}

/** As much of an object as its key tells; the version is not in it. */
export function outlineOf(key: string): KubernetesObject {
  const [group, kind = '', namespace, name] = key.replace(/#\d+$/, '').split('/');
  return { apiVersion: group ? `${group}/v` : 'v1', kind, metadata: { namespace: namespace || undefined, name } };
}

/** The bundles of a folder, and what they are called in the cluster and on the command line. */
export class Catalog {
  readonly app: Bundle;
  /** All but the app. */
  readonly bundles: readonly Bundle[];
  readonly #labels = new Map<string, string>();

  constructor(readonly plans: SynthesizedPlans) {
    this.app = this.bundle(appId);
    this.bundles = [...plans.bundles.values()].filter(({ id }) => id !== appId);
    const taken = new Set<string>();
    for (const { id, name, namespace } of this.bundles) {
      const label = `${namespace}/${name}`;
      this.#labels.set(id, taken.has(label) ? `${label}@${id}` : label);
      taken.add(label);
    }
  }

  bundle(id: string): Bundle {
    const bundle = this.plans.bundles.get(id);
    if (!bundle) throw new Error(`the plan file has no bundle ${id}`);
    return bundle;
  }

  /** `namespace/name`, which stays the same when code moves; undefined for the app. */
  labelOf(id: string): string | undefined {
    return this.#labels.get(id);
  }

  /** What the state calls a bundle or the app. */
  subjectOf(id: string): string {
    return this.labelOf(id) ?? `app ${this.app.namespace}/${this.app.name}`;
  }

  /** The bundles that hold an object, innermost first and the app last. */
  holdersOf(key: string): Bundle[] {
    return scopesOf(this.plans.objects.get(key)?.bundle ?? appId).flatMap((id) => this.plans.bundles.get(id) ?? []);
  }

  /** By `namespace/name`, by name, or by its construct's path. */
  find(name: string): Bundle {
    const labelled = this.bundles.find(({ id }) => this.labelOf(id) === name);
    const [bundle, ...others] = labelled
      ? [labelled]
      : this.bundles.filter((each) => each.name === name || each.id === name);
    if (!bundle) {
      const names = new Set(this.bundles.map((each) => (name.includes('/') ? this.subjectOf(each.id) : each.name)));
      throw new WrongCall(`--bundle: there is no bundle '${name}'; ${suggestName(name, names)}`);
    }
    if (others.length > 0)
      throw new WrongCall(`--bundle: several are called '${name}'; use one of ${this.listOf([bundle, ...others])}`);
    return bundle;
  }

  listOf(bundles: readonly Bundle[]): string {
    const labels = bundles.slice(0, 10).map(({ id }) => this.subjectOf(id));
    return labels.join(', ') + (bundles.length > 10 ? ` and ${bundles.length - 10} more` : '');
  }
}
