import { throwProblems } from '../compile/report';
import { targetOf } from '../kubernetes/versions';
import { anything, listOf, objectOf, text } from '../props/checks';
import { crdsIn, type FileFinding, validateFiles } from '../validate/files';
import { formatFinding } from '../validate/format';
import { tryReadManifests } from '../yaml/manifest-files';

/** The `properties` of the plugin's entry in cdk8s.yaml. */
export interface ValidationPluginProps {
  /**
   * The version of Kubernetes to check against. Write it in quotes: YAML reads 1.30 as 1.3.
   * @default '1.34'
   */
  readonly kubernetesVersion?: string;
  /**
   * Files and folders with CRDs that the cluster already has, relative to cdk8s.yaml.
   * @default - only the CRDs in the app
   */
  readonly crds?: readonly string[];
}

/** The part of cdk8s-cli's ValidationContext that is used here, so that the package need not depend on it. */
interface Context {
  readonly manifests: readonly string[];
  readonly report: {
    addViolation(violation: {
      ruleName: string;
      recommendation: string;
      fix: string;
      violatingResources: { resourceName: string; manifestPath: string; locations: string[] }[];
    }): void;
    submit(status: 'success' | 'failure', metadata?: Record<string, string>): void;
  };
}

function addViolation({ report }: Context, finding: FileFinding): void {
  const { severity, rule, field, line, file, source, fix = 'see the recommendation' } = finding;
  const name = source?.object.metadata?.name;
  report.addViolation({
    ruleName: `${severity}: ${rule}`,
    recommendation: formatFinding({ ...finding, fix: undefined }),
    fix,
    violatingResources: [
      {
        resourceName: typeof name === 'string' ? name : '(no name)',
        manifestPath: file,
        locations: [[field, line && `(line ${line})`].filter(Boolean).join(' ')],
      },
    ],
  });
}

const checkProperties = objectOf({
  kubernetesVersion: anything,
  crds: (path, value) => listOf(text)(path, [value].flat()),
});

/** For `validations` in cdk8s.yaml: checks what any cdk8s app has synthesized. Errors fail it, and warnings do not. */
export class ValidationPlugin {
  private readonly kubernetesVersion: string;
  private readonly crdPaths: readonly string[];

  constructor(props: ValidationPluginProps = {}) {
    throwProblems('cdk8s.yaml', checkProperties([], props));
    const { kubernetesVersion: version, crds = [] } = props;
    // Every minor version has two digits, so an unquoted 1.30 can be told from what YAML made of it.
    this.kubernetesVersion = targetOf(typeof version === 'number' ? (version as number).toFixed(2) : version);
    this.crdPaths = [crds].flat();
  }

  async validate(context: Context): Promise<void> {
    const crds = this.crdPaths.flatMap((path) => crdsIn(tryReadManifests([path]), path));
    // cdk8s lists every YAML file under the output folder, so they are sifted as the files of a folder are.
    const set = tryReadManifests(context.manifests, { sift: true });
    const findings = validateFiles(set, { kubernetesVersion: this.kubernetesVersion, crds });
    for (const finding of findings) addViolation(context, finding);
    const failed = findings.some((finding) => finding.severity === 'error');
    context.report.submit(failed ? 'failure' : 'success', {
      Kubernetes: this.kubernetesVersion,
      Objects: String(set.manifests.length),
    });
  }
}
