import type { Construct } from 'constructs';
import { operatorInstallKeys, type OperatorInstallProps } from '../bundle/props';
import { reportProblems } from '../construct/declare';
import { OperatorBundle } from '../import/operator-bundle';
import { dnsSubdomain } from '../kubernetes/names';
import { checkProps } from '../props/check-props';
import { named, passedOn } from '../props/checks';
import { chooseRelease, type OperatorReleaseFiles } from '../store/operator-releases';
import { bundleProps, redisReleases } from './release';

/** `main-5dd04e1` is no tagged release, but that commit of 2026-08-22. It has no published image, so it needs `image`. */
export type RedisOperatorRelease = 'v0.26.0' | 'main-5dd04e1' | OperatorReleaseFiles;

/** What a resource needs to know of its operator: a `RedisOperator`, or `RedisOperator.installed()`. */
export interface RedisOperatorReference {
  /** The release of OT-CONTAINER-KIT/redis-operator. */
  readonly redisOperatorVersion: string;
  /** @default 'v0.26.0' */
  readonly release?: RedisOperatorRelease;
  readonly watchNamespaces: 'all' | readonly string[];
}

export interface RedisOperatorProps extends OperatorInstallProps {
  /**
   * Which release to install and to write resources for: one that opsynth knows, or the files of any other.
   * @default 'v0.26.0'
   */
  readonly release?: RedisOperatorRelease;
  /**
   * The cluster's DNS domain, with which the operator names pods.
   * @default 'cluster.local'
   */
  readonly clusterDomain?: string;
}

/**
 * OT-CONTAINER-KIT/redis-operator: its four CRDs, its rights and its Deployment, whose container is `manager`. It can read
 * a Secret by name but not list them, and needs `pods/exec` to form clusters. Its webhooks are off: the synth checks their
 * rules, and the pod webhook for anti-affinity is not offered.
 */
export class RedisOperator extends OperatorBundle implements RedisOperatorReference {
  /** An operator that something else has installed. Nothing is emitted for it. */
  static installed(props: Pick<RedisOperatorProps, 'watchNamespaces' | 'release'> = {}): RedisOperatorReference {
    const { watchNamespaces = 'all', release } = props ?? {};
    return { ...props, redisOperatorVersion: chooseRelease(redisReleases, release).release.version, watchNamespaces };
  }

  readonly redisOperatorVersion: string;
  readonly release?: RedisOperatorRelease;

  constructor(scope: Construct, id: string, givenProps?: RedisOperatorProps) {
    const { props, problems } = checkProps(givenProps, {
      ...passedOn([...operatorInstallKeys, 'release']),
      clusterDomain: named(dnsSubdomain),
    });
    const { release, problems: ofRelease } = chooseRelease(redisReleases, props.release);
    super(scope, id, bundleProps(props, release));
    this.redisOperatorVersion = release.version;
    this.release = props.release;
    if (release.image === undefined && props.image === undefined && props.install !== 'only-crds') {
      const message = `the project publishes no image of ${release.name}; build one from that commit, and name it here`;
      problems.push({ path: ['image'], message });
    }
    reportProblems(this, [...problems, ...ofRelease]);
  }
}
