import type { Construct } from 'constructs';
import { checkObjectAlone } from '../construct/object-findings';
import type { Files } from '../construct/owned-files';
import { reportProblems } from '../construct/problems';
import { addSideOutput } from '../construct/side-outputs';
import type { FieldPath } from '../kubernetes/field-path';
import { copyJson, isRecord } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import { checkFlag, checkKnownKeys, checkList, checkOneOf, checkText, checkWholeNumber } from '../props/value-checks';
import { buildCrd } from '../bundle/crd-definition';
import { Field } from '../bundle/crd-field';
import { bundleKeys, type OperatorBundleProps, pickProps } from '../bundle/props';
import { buildContextFiles, defaultBaseImage } from './build-context';
import { checkImage } from './image';
import { rulesFor, toManagedObjects } from './managed-objects';
import { operatorPod } from './operator-pod';
import { predictObjects } from './predict';
import { ansibleInstallKeys, type AnsibleOperatorProps } from './props';
import { ResourceMarkers } from './resource-values';
import { markObjects } from './stand-ins';
import { ansibleHealth, ansibleStatus } from './status';

/** All that follows from an Ansible operator's props. It is worked out first, since the bundle's constructor needs it. */
export interface PreparedOperator {
  readonly bundleProps: OperatorBundleProps;
  readonly problems: readonly Problem[];
  readonly files: Files;
  readonly directory?: string;
  /** What it would make from made-up values. Only the names of their fields can be judged. */
  readonly madeUp?: readonly KubernetesObject[];
  /** What the operator will make from the samples. */
  readonly predict?: () => KubernetesObject[];
}

const ownedKeys = ['crds', 'container', 'pod', 'leaderElection'] as const;
const passedKeys = bundleKeys.filter(
  (key): key is Exclude<typeof key, (typeof ownedKeys)[number]> => !ownedKeys.some((owned) => owned === key),
);

function checkSettings(props: AnsibleOperatorProps): Problem[] {
  const needsImage = props.image === undefined && props.install !== 'only-crds';
  return [
    ...checkKnownKeys([], props, [...passedKeys, ...ansibleInstallKeys, 'crd', 'objects', 'otherKinds']),
    ...(needsImage ? [{ path: ['image'], message: 'name the image that you will build from the build context' }] : []),
    ...checkImage(['image'], props.image),
    ...(Array.isArray(props.containers) ? props.containers : []).flatMap((patch: unknown, index) =>
      isRecord(patch) && patch.name === 'manager' ? checkImage(['containers', index, 'image'], patch.image) : [],
    ),
    ...checkImage(['baseImage'], props.baseImage),
    ...checkOneOf(['entry'], props.entry, ['playbook', 'role']),
    ...checkWholeNumber(['reconcilePeriodSeconds'], props.reconcilePeriodSeconds, 1),
    ...(props.buildContext === undefined || props.buildContext === false
      ? []
      : checkText(['buildContext'], props.buildContext)),
  ];
}

function checkOtherKind(path: FieldPath, kind: unknown): Problem[] {
  const required = ['apiVersion', 'kind', 'plural'];
  const problems = checkKnownKeys(path, kind, [...required, 'namespaced']);
  if (!isRecord(kind)) return problems;
  return [
    ...problems,
    ...required.flatMap((key) => checkText([...path, key], kind[key])),
    ...checkFlag([...path, 'namespaced'], kind.namespaced),
  ];
}

/** Mistakes that leave nothing to build from. */
function checkDefinition({ crd, objects, otherKinds, rules, clusterRules }: AnsibleOperatorProps): Problem[] {
  const problems = [
    ...checkList(['rules'], rules),
    ...checkList(['clusterRules'], clusterRules),
    ...checkList(['otherKinds'], otherKinds, checkOtherKind),
  ];
  if (typeof objects !== 'function') {
    problems.push({ path: ['objects'], message: 'use a function from the resource to a list of objects' });
  }
  if (!isRecord(crd) || !(crd.spec instanceof Field)) {
    return [...problems, { path: ['crd'], message: 'use { group, version, kind, spec: Field.object({ … }) }' }];
  }
  if (crd.scope === 'Cluster') {
    problems.push({
      path: ['crd', 'scope'],
      value: crd.scope,
      message: 'only a namespaced kind can be watched; leave it out',
    });
  }
  return [...problems, ...(['group', 'version', 'kind'] as const).flatMap((key) => checkText(['crd', key], crd[key]))];
}

export function prepareOperator(props: AnsibleOperatorProps, name: string, namespace: string): PreparedOperator {
  const blockers = checkDefinition(props);
  if (blockers.length > 0)
    return { bundleProps: {}, problems: [...checkSettings(props), ...blockers], files: new Map() };
  const { entry = 'playbook', baseImage = defaultBaseImage, reconcilePeriodSeconds } = props;
  const { buildContext = `generated/${name}`, otherKinds = [] } = props;
  const definition = {
    ...props.crd,
    status: props.crd.status ?? ansibleStatus(),
    health: props.crd.health ?? ansibleHealth,
  };
  const crd = buildCrd(definition);
  const markers = new ResourceMarkers(crd);
  const { marked, madeUp } = markObjects(props.objects, markers);
  const managed = marked !== undefined ? toManagedObjects(marked, markers, otherKinds) : [];
  const { rules, clusterRules } = rulesFor(crd, managed, markers);
  const files = buildContextFiles(crd, managed, markers, { entry, baseImage, reconcilePeriodSeconds });
  const isOfKind = (each: KubernetesObject): boolean => each?.kind === definition.kind;
  const samples = [props.samples, props.examples].find(Array.isArray)?.filter(isOfKind) ?? [];
  const tried: KubernetesObject[] =
    samples.length > 0 ? samples : [{ apiVersion: '', kind: definition.kind, spec: {} }];
  return {
    bundleProps: {
      ...pickProps(props, passedKeys),
      ...operatorPod(name, props),
      crds: [definition],
      leaderElection: true,
      rules: [...rules, ...(props.rules ?? [])],
      clusterRules: [...clusterRules, ...(props.clusterRules ?? [])],
    },
    problems: [...checkSettings(props), ...markers.problems],
    files,
    madeUp: markers.problems.length > 0 ? [] : madeUp,
    directory:
      typeof buildContext === 'string' && buildContext && props.install !== 'only-crds' ? buildContext : undefined,
    predict:
      markers.problems.length > 0
        ? undefined
        : () => tried.flatMap((sample) => predictObjects(sample, crd, props.objects, namespace)),
  };
}

/** Ties the checks and the build context to the bundle that was made from `bundleProps`. */
export function attachOperator(owner: Construct, prepared: PreparedOperator): void {
  const { problems, files, directory, predict, madeUp = [] } = prepared;
  reportProblems(owner, problems);
  if (directory !== undefined) addSideOutput(owner, { directory, files: () => files });
  const fromSamples = copyJson(predict?.() ?? []);
  const [first, ...predicted] = fromSamples.length > 0 ? fromSamples : madeUp;
  if (!first) return;
  const counts = (error: string): boolean => fromSamples.length > 0 || error.endsWith('[unknown-field]');
  owner.node.addValidation({
    validate: () =>
      checkObjectAlone(owner, first, { predicted })
        .filter(counts)
        .map((error) => `the operator would make ${error}`),
  });
}

/** The build context, for use outside a synth. There is then no report to put mistakes in, so they are thrown. */
export function soundFiles(owner: Construct, { files }: PreparedOperator): Files {
  const errors = owner.node.validate();
  if (errors.length > 0) throw new Error(errors.map((error) => `${owner.node.path}: ${error}`).join('\n'));
  return new Map(files);
}
