import type { Construct } from 'constructs';
import { operatorInstallKeys, type OperatorInstallProps, pickProps } from '../../bundle/props';
import { platformOf } from '../../compile/target';
import { reportProblems } from '../../construct/declare';
import { Manifest } from '../../construct/manifest';
import { OperatorBundle } from '../../import/operator-bundle';
import { splitImage } from '../../kubernetes/image';
import { checkProps } from '../../props/check-props';
import { passedOn } from '../../props/checks';
import { chooseRelease } from '../../store/operator-releases';
import { bundleProps, valkeyReleases } from './release';
import { isOperatorReference, type ValkeyOperatorReference, type ValkeyOperatorRelease } from './reference';

export interface ValkeyOperatorProps extends OperatorInstallProps {
  /**
   * Which release to install and to write clusters for: one that opsynth knows, or the files of any other.
   * @default 'v0.5.0'
   */
  readonly release?: ValkeyOperatorRelease;
}

export type InstalledValkeyOperatorProps = Pick<ValkeyOperatorProps, 'watchNamespaces' | 'release'>;

/** Why two installs cannot both work in one Kubernetes cluster. */
function findClash(one: ValkeyOperator, other: ValkeyOperator): string | undefined {
  if (one.namespace === other.namespace) return "shares this one's leader lease, so only one of them would run";
  const [mine, theirs] = [one.watchNamespaces, other.watchNamespaces];
  const overlap = !Array.isArray(mine) || !Array.isArray(theirs) || mine.some((each) => theirs.includes(each));
  return overlap ? 'watches some of the same namespaces, so the two would work against each other' : undefined;
}

/**
 * valkey-io/valkey-operator: its CRDs, its rights and its Deployment, whose container is `manager` and takes further flags
 * in `args`. It cannot delete a Secret, a pod or a ValkeyCluster. Its metrics are plain HTTP on port 8080, and the roles of
 * `userRoles` cover ValkeyCluster but not ValkeyNode.
 */
export class ValkeyOperator extends OperatorBundle implements ValkeyOperatorReference {
  /** An operator that something else has installed. Its clusters are checked just the same. */
  static installed(props?: InstalledValkeyOperatorProps): ValkeyOperatorReference {
    const { release } = chooseRelease(valkeyReleases, props?.release);
    return { watchNamespaces: 'all', ...props, valkeyOperatorVersion: release.version };
  }

  readonly valkeyOperatorVersion: string;
  readonly release?: ValkeyOperatorRelease;

  constructor(scope: Construct, id: string, givenProps?: ValkeyOperatorProps) {
    const { props, problems } = checkProps(givenProps, passedOn([...operatorInstallKeys, 'release']));
    const chosen = chooseRelease(valkeyReleases, props.release);
    super(scope, id, bundleProps(pickProps(props, operatorInstallKeys), chosen.release, platformOf(scope)));
    this.valkeyOperatorVersion = chosen.release.version;
    this.release = props.release;
    reportProblems(this, [...problems, ...chosen.problems]);
    this.#warnOfOtherRelease(props.image);
    if (props.install !== 'only-crds') this.#warnOfClashes();
  }

  #warnOfOtherRelease(image: unknown): void {
    const minor = (version = ''): string | undefined => /^v?(\d+\.\d+)\.\d/.exec(version)?.[1];
    const given = typeof image === 'string' ? minor(splitImage(image).tag) : undefined;
    if (given === undefined || given === minor(this.valkeyOperatorVersion)) return;
    const message = `the CRDs, rights and checks are those of v${this.valkeyOperatorVersion}, and releases differ in their API; set the release prop to match`;
    reportProblems(this, [{ rule: 'valkey-operator-release', path: ['image'], value: image, message }]);
  }

  // Only a warning, since one program may describe several Kubernetes clusters.
  #warnOfClashes(): void {
    const isRunning = (each: Construct): boolean =>
      each.node.children.some((child) => (child as Manifest).kind === 'Deployment');
    const operators = this.node.root.node.findAll().filter((each) => isOperatorReference(each) && isRunning(each));
    for (const other of operators.filter((each) => each !== this) as ValkeyOperator[]) {
      const clash = findClash(this, other);
      if (clash === undefined) continue;
      const message = `${other.node.path} ${clash}; give each its own namespace and watchNamespaces`;
      reportProblems(this, [{ rule: 'valkey-operator-clash', path: [], message }]);
    }
  }
}
