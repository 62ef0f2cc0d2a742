import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isCrd } from '../../kubernetes/crd';
import { type JsonRecord, recordOf, recordsIn } from '../../kubernetes/json';
import { kubernetesApi } from '../../kubernetes/schema';
import type { KubernetesVersion } from '../../kubernetes/versions';
import { addManifests, type ManifestSet, type SourcedObject } from '../../yaml/manifest-files';
import { tryParseYaml } from '../../yaml/read';
import { ReadError, type ReadProblem } from '../../yaml/read-error';
import { formatYaml } from '../../yaml/write';
import { concealValues } from './conceal-values';
import { helmLimits, runHelm } from './run';

export interface Release {
  readonly chart: string;
  readonly name: string;
  readonly namespace: string;
  readonly kubernetesVersion: KubernetesVersion;
  readonly helm?: string;
  readonly values?: JsonRecord;
  readonly valuesFiles?: readonly string[];
  readonly apiVersions?: readonly string[];
}

/** What a cluster would say that it serves, as `group/version` and as `group/version/Kind`. */
function withGroupVersions(kinds: readonly string[]): string[] {
  return [...new Set(kinds.flatMap((kind) => [kind.slice(0, kind.lastIndexOf('/')), kind]))];
}

function kindsDefinedBy({ object }: SourcedObject): string[] {
  if (!isCrd(object)) return [];
  const { group, names, versions } = object.spec;
  return recordsIn(versions).flatMap(({ name, served }) => (served ? `${group}/${String(name)}/${names.kind}` : []));
}

/** Renders one release of a local chart as `helm install` would, with no cluster. Its methods throw if they cannot. */
export class ChartRenderer {
  /** Helm lets these pass, and takes the last value. */
  readonly repeatedKeys: ReadProblem[] = [];
  private readonly served: string[];
  // A chart is rendered several times, and mostly to the same text.
  private readonly parsed = new Map<string, SourcedObject[]>();

  constructor(private readonly release: Release) {
    if (!existsSync(release.chart))
      throw new Error('there is no such folder or archive; fetch a remote chart with `helm pull` first');
    const builtIn = Object.keys(kubernetesApi(release.kubernetesVersion).kinds);
    this.served = [...withGroupVersions(builtIn), ...(release.apiVersions ?? [])];
  }

  /** What Chart.yaml says. */
  describe(): JsonRecord {
    const text = this.run(['show', 'chart', resolve(this.release.chart)]);
    return recordOf(tryParseYaml(text, 'Chart.yaml').documents[0]?.value);
  }

  /** The objects of `crds/`, and those of the templates. Helm installs the former first, so the latter see them. */
  renderWithCrds(): { crds: SourcedObject[]; objects: SourcedObject[] } {
    const parts = this.template(['--include-crds']);
    const all = parts.flatMap(({ objects }) => objects);
    if (!parts.some(({ source }) => /(^|\/)crds\//.test(source))) return { crds: [], objects: all };
    // They come first. A file of them may have `# Source:` lines of its own, so only the count tells where they end.
    const crds = all.slice(0, all.length - this.render().length);
    this.served.push(...withGroupVersions(crds.flatMap(kindsDefinedBy)));
    return { crds, objects: this.render() };
  }

  /** The objects of the templates, with the hooks. */
  render({ isUpgrade = false } = {}): SourcedObject[] {
    return this.template(isUpgrade ? ['--is-upgrade'] : []).flatMap(({ objects }) => objects);
  }

  private template(flags: readonly string[]): { source: string; objects: SourcedObject[] }[] {
    const { chart, name, namespace, kubernetesVersion, values, valuesFiles = [] } = this.release;
    const args = [
      ...['template', name, resolve(chart), '--namespace', namespace, '--kube-version', `${kubernetesVersion}.0`],
      ...this.served.map((each) => `--api-versions=${each}`),
      // Helm reads this flag as a line of CSV.
      ...valuesFiles.map((file) => `--values="${resolve(file).replaceAll('"', '""')}"`),
      // Values may be secret, so they go into no file and no argument.
      ...(values ? ['--values=-'] : []),
      ...flags,
    ];
    return this.run(args, values && formatYaml(JSON.parse(JSON.stringify(values)) as JsonRecord))
      .split(/^---\r?\n(?=# Source: )/m)
      .map((text) => {
        const source = /^# Source: (.*)/.exec(text)?.[1] ?? chart;
        return { source, objects: this.parse(text, source) };
      });
  }

  private parse(text: string, source: string): SourcedObject[] {
    const known = this.parsed.get(text);
    if (known) return known;
    const set: ManifestSet = { manifests: [], problems: [], skipped: [] };
    addManifests(set, text, `${source} (as rendered)`);
    const fatal = set.problems.filter(({ rule }) => rule !== 'duplicate-key');
    if (fatal.length > 0) throw new ReadError(fatal);
    this.repeatedKeys.push(...set.problems);
    this.parsed.set(text, set.manifests);
    return set.manifests;
  }

  private run(args: readonly string[], input?: string): string {
    const { helm = 'helm', values, valuesFiles } = this.release;
    const result = runHelm(helm, args, input);
    if (!result.failure) return result.stdout;
    const reason = concealValues(result.reason.replace(/^Error: /, ''), values, valuesFiles);
    const messages = {
      limit: `Helm took more than ${helmLimits}; look for a loop without end in the templates`,
      'cannot-run': `a chart is rendered by Helm, and '${helm}' cannot be run (${result.reason}); install Helm, or give its path in the helm option`,
      refused: `Helm cannot render the chart: ${reason || 'it gave no reason'}`,
    };
    throw new Error(messages[result.failure]);
  }
}
