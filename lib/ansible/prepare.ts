import type { Construct } from 'constructs';
import { bundleFields, shortCrd } from '../bundle/check-props';
import { buildCrd } from '../bundle/crd-definition';
import { type OperatorBundleProps, pickProps } from '../bundle/props';
import { compile } from '../compile/compile';
import type { Declarations } from '../compile/declarations';
import { SynthesisError } from '../compile/report';
import { addSideOutput, declare, reportProblems } from '../construct/declare';
import type { Files } from '../construct/owned-files';
import { valueAt } from '../kubernetes/field-path';
import { copyJson, isRecord, itemsOf } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import { checkProps, isWrong } from '../props/check-props';
import {
  type Check,
  concealed,
  type Fields,
  filledText,
  flag,
  listOf,
  objectOf,
  oneOf,
  or,
  passedOn,
  satisfying,
  wholeNumber,
} from '../props/checks';
import { buildContextFiles, defaultBaseImage } from './build-context';
import { checkImage } from './image';
import { rulesFor, toManagedObjects } from './managed-objects';
import { operatorPod } from './operator-pod';
import { predictObjects } from './predict';
import type { AnsibleOperatorProps } from './props';
import { ResourceMarkers } from './resource-values';
import { markObjects } from './stand-ins';
import { ansibleHealth, ansibleStatus } from './status';

/** All that follows from an Ansible operator's props. It is worked out first, since the bundle's constructor needs it. */
export interface PreparedOperator {
  readonly bundleProps: OperatorBundleProps;
  readonly problems: readonly Problem[];
  readonly files: Files;
  readonly directory?: string;
  readonly trial?: Declarations['trial'];
}

const { crds, container, pod, leaderElection, webhooks, ...inherited } = bundleFields;
const passedKeys = Object.keys(inherited) as (keyof typeof inherited)[];

const managerImage: Check = (path, patch) =>
  isRecord(patch) && patch.name === 'manager' ? checkImage([...path, 'image'], patch.image) : [];
const otherKind = objectOf(
  { apiVersion: filledText, kind: filledText, plural: filledText, namespaced: flag },
  ...['apiVersion', 'kind', 'plural'],
);
const namespaced = satisfying((scope) => scope !== 'Cluster', 'only a namespaced kind can be watched; leave it out');

const fields: Fields = {
  ...passedOn(passedKeys),
  ...pickProps(bundleFields, ['rules', 'clusterRules']),
  image: checkImage,
  containers: (path, value) => itemsOf(value).flatMap((each, index) => managerImage([...path, index], each)),
  baseImage: checkImage,
  entry: oneOf('playbook', 'role'),
  reconcilePeriodSeconds: wholeNumber(1),
  buildContext: or(false, filledText),
  crd: (path, value) => [...shortCrd(path, value), ...namespaced([...path, 'scope'], valueAt(value, ['scope']))],
  objects: concealed(
    satisfying((value) => typeof value === 'function', 'use a function from the resource to a list of objects'),
  ),
  otherKinds: listOf(otherKind),
};

const required = {
  crd: { standIn: undefined, advice: 'use { group, version, kind, spec: Field.object({ … }) }' },
  objects: { standIn: undefined, advice: 'use a function from the resource to a list of objects' },
};
const image = { standIn: 'unnamed', advice: 'name the image that you will build from the build context' };

export function prepareOperator(given: AnsibleOperatorProps, name: string, namespace: string): PreparedOperator {
  const { props, problems } = checkProps(given, fields, {
    ...required,
    ...(given.install !== 'only-crds' && { image }),
  });
  // These leave nothing to build from.
  if (!props.crd || !props.objects || isWrong(problems, 'otherKinds'))
    return { bundleProps: {}, problems, files: new Map() };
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
  function trial(deployed: readonly KubernetesObject[]): ReturnType<NonNullable<Declarations['trial']>> {
    const isOfKind = (each: KubernetesObject): boolean => each?.kind === definition.kind;
    const lists = [deployed, props.samples, props.examples, [{ apiVersion: '', kind: definition.kind, spec: {} }]];
    const samples =
      lists
        .filter(Array.isArray)
        .map((list) => list.filter(isOfKind))
        .find((list) => list.length > 0) ?? [];
    const objects = copyJson(samples.flatMap((sample) => predictObjects(sample, crd, props.objects, namespace)));
    // Where the values are made up, only the names of the fields can be judged.
    return objects.length > 0 ? { objects } : { objects: madeUp ?? [], rule: 'unknown-field' };
  }
  return {
    bundleProps: {
      ...pickProps(props, passedKeys),
      ...operatorPod(name, props),
      crds: [definition],
      leaderElection: true,
      rules: [...rules, ...(props.rules ?? [])],
      clusterRules: [...clusterRules, ...(props.clusterRules ?? [])],
    },
    problems: [...problems, ...markers.problems],
    files,
    directory: buildContext && props.install !== 'only-crds' ? buildContext : undefined,
    trial: markers.problems.length > 0 ? undefined : trial,
  };
}

/** Ties the checks and the build context to the bundle that was made from `bundleProps`. */
export function attachOperator(owner: Construct, { problems, files, directory, trial }: PreparedOperator): void {
  reportProblems(owner, problems);
  declare(owner).trial = trial;
  if (directory !== undefined) addSideOutput(owner, { directory, files: () => files });
}

/** The build context, for use outside a synth. There is then no report to put mistakes in, so they are thrown. */
export function soundFiles(owner: Construct, { files }: PreparedOperator): Files {
  const { diagnostics } = compile(owner.node.root, { writer: 'cdk8s' });
  const errors = diagnostics.of('error').filter(({ construct }) => construct === owner.node.path);
  if (errors.length > 0) throw new SynthesisError(errors);
  return new Map(files);
}
