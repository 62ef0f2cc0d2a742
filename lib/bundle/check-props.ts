import type { FieldPath } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import { dnsLabel, dnsSubdomain } from '../kubernetes/names';
import type { Problem } from '../kubernetes/problem';
import {
  checkFlag,
  checkKnownKeys,
  checkList,
  checkName,
  checkOneOf,
  checkText,
  checkWholeNumber,
} from '../props/value-checks';
import { isInVersionRange, parseVersionRange } from '../kubernetes/version-range';
import { nameOf } from '../pod/references';
import { Field } from './crd-field';
import { authorKeys, type OperatorBundleProps, workloadKeys } from './props';

const crdKeys = [
  'group',
  'version',
  'kind',
  'plural',
  'shortNames',
  'categories',
  'scope',
  'description',
  'spec',
  'status',
  'rules',
  'columns',
  'scale',
  'health',
];

export function checkObject(path: FieldPath, value: unknown): Problem[] {
  if (isRecord(value) && typeof value.apiVersion === 'string' && typeof value.kind === 'string') return [];
  return [{ path, message: 'use a Kubernetes object with apiVersion and kind' }];
}

function checkCrd(path: FieldPath, crd: unknown): Problem[] {
  if (!isRecord(crd)) return [{ path, message: 'use a CRD, or its short definition' }];
  if ('apiVersion' in crd) {
    const isWhole =
      isRecord(crd.metadata) &&
      isRecord(crd.spec) &&
      isRecord(crd.spec.names) &&
      Array.isArray(crd.spec.versions) &&
      crd.spec.versions.every(isRecord);
    return isWhole ? [] : [{ path, message: 'use a CRD with metadata, spec.names and spec.versions' }];
  }
  return [
    ...checkKnownKeys(path, crd, crdKeys),
    ...['group', 'version', 'kind'].flatMap((key) => checkText([...path, key], crd[key])),
    ...['spec', ...(crd.status === undefined ? [] : ['status'])]
      .filter((key) => !(crd[key] instanceof Field))
      .map((key) => ({ path: [...path, key], message: 'use Field.object({ … })' })),
  ];
}

function checkMaintainer(path: FieldPath, maintainer: unknown): Problem[] {
  const problems = checkKnownKeys(path, maintainer, ['name', 'email']);
  if (!isRecord(maintainer)) return problems;
  const given = maintainer.email === undefined ? ['name'] : ['name', 'email'];
  return [...problems, ...given.flatMap((key) => checkText([...path, key], maintainer[key]))];
}

/** Mistakes in the metadata. They do not keep the bundle from making its objects. */
export function checkMetadata(props: OperatorBundleProps, target: string): Problem[] {
  const { kubernetesVersion: range } = props;
  const problems = [
    ...(['description', 'version', 'appVersion', 'url'] as const).flatMap((key) =>
      props[key] === undefined ? [] : checkText([key], props[key]),
    ),
    ...checkList(['maintainers'], props.maintainers, checkMaintainer),
  ];
  if (range === undefined || isInVersionRange(target, range)) return problems;
  const message =
    parseVersionRange(range) === undefined
      ? "use a range of versions, such as '>=1.31'"
      : `the app's target is Kubernetes ${target}, which is outside that range; set the App's kubernetesVersion to a version within it`;
  return [...problems, { path: ['kubernetesVersion'], value: range, message }];
}

function checkWatchNamespaces(value: unknown): Problem[] {
  if (value === undefined || value === 'all') return [];
  if (!Array.isArray(value) || value.length === 0) {
    return [{ path: ['watchNamespaces'], value, message: "use 'all', or a list of at least one namespace" }];
  }
  return checkList(['watchNamespaces'], value, (path, each) => checkName(path, each, dnsLabel));
}

function checkPodParts({ container, pod, serviceAccount }: OperatorBundleProps): Problem[] {
  const problems = Object.entries({ container, pod })
    .filter(([, value]) => value !== undefined && !isRecord(value))
    .map(([key]): Problem => ({ path: [key], message: 'use a plain object, written as in YAML' }));
  if (isRecord(pod) && 'containers' in pod) {
    problems.push({
      path: ['pod', 'containers'],
      message: "give the operator's as container, and others as containers",
    });
  }
  return [
    ...problems,
    ...checkList(['container', 'ports'], container?.ports),
    ...checkName(['serviceAccount'], nameOf(serviceAccount), dnsSubdomain),
  ];
}

function checkWorkload(props: OperatorBundleProps): Problem[] {
  if (props.container === undefined && props.image === undefined) {
    return [...workloadKeys, ...authorKeys]
      .filter((key) => props[key] !== undefined)
      .map((key) => ({
        path: [key],
        message: 'the bundle has no operator for this to apply to; give it a container or an image',
      }));
  }
  const problems = checkWholeNumber(['replicas'], props.replicas, 0);
  if (problems.length === 0 && (props.replicas ?? 1) > 1 && !props.leaderElection) {
    problems.push({
      path: ['replicas'],
      value: props.replicas,
      message: 'without leader election the pods would work against each other; use 1',
    });
  }
  return [
    ...problems,
    ...checkPodParts(props),
    ...checkFlag(['metrics'], props.metrics),
    ...checkFlag(['leaderElection'], props.leaderElection),
  ];
}

/** Mistakes that leave the bundle unable to make its objects. */
export function checkInstall(props: OperatorBundleProps, name: string, namespace: string): Problem[] {
  const { createNamespace, userRoles } = props;
  const badName = checkName(['name'], name, dnsLabel);
  return [
    ...badName.map((problem) =>
      props.name === undefined
        ? { ...problem, message: `it comes from the construct's id; set the name prop, and ${problem.message}` }
        : problem,
    ),
    ...checkName(['namespace'], namespace, dnsLabel),
    ...(typeof createNamespace === 'boolean'
      ? []
      : checkKnownKeys(['createNamespace'], createNamespace, ['labels', 'annotations'])),
    ...checkOneOf(['install'], props.install, ['all', 'without-crds', 'only-crds']),
    ...checkWatchNamespaces(props.watchNamespaces),
    ...checkWorkload(props),
    ...(typeof userRoles === 'boolean' ? [] : checkList(['userRoles'], userRoles, checkText)),
    ...checkList(['crds'], props.crds, checkCrd),
    ...checkList(['rules'], props.rules),
    ...checkList(['clusterRules'], props.clusterRules),
    ...checkList(['samples'], props.samples, checkObject),
    ...checkList(['examples'], props.examples, checkObject),
  ];
}
