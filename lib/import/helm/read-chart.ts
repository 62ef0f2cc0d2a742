import { equalJson, type JsonRecord } from '../../kubernetes/json';
import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import { isError, listSome, type Problem } from '../../kubernetes/problem';
import type { SourcedObject } from '../../yaml/manifest-files';
import { changeObjects, withNamespaceObject } from '../manifests/adoption';
import { moveObjects } from '../manifests/move';
import { checkObjectHead, withoutRepeats } from '../manifests/sources';
import { withCrdsOutOfHooks } from './crd-hooks';
import { differences } from './differences';
import type { Hooks } from './hook-plans';
import { isHook, sortsOf, withName } from './hooks';
import { type FromHelmChartProps, hookSorts } from './props';
import { ChartRenderer, type Release } from './render';

/** A chart's objects after every change that the props ask for. */
export interface ChartContents extends Hooks {
  readonly description: JsonRecord;
  readonly problems: readonly Problem[];
}

interface Form {
  readonly objects: readonly KubernetesObject[];
  readonly problems: readonly Problem[];
}

/** A prop may be meant for a hook that only one of the two has, so it is wrong only if it is so for both. */
function sharedProblems(install: Form, upgrade: Form): Problem[] {
  const isSameProp = (left: Problem, right: Problem): boolean =>
    equalJson(left.path.slice(0, 2), right.path.slice(0, 2));
  const confirmed = ({ problems }: Form, other: Form): Problem[] =>
    problems.filter((each) => !isError(each) || other.problems.some((twin) => isSameProp(each, twin)));
  // The report keeps equal ones once.
  return [...confirmed(install, upgrade), ...confirmed(upgrade, install)];
}

function checkStable(found: readonly string[]): Problem[] {
  const fix =
    'give the chart the name of a Secret that exists, fix the field with a patch, or leave the hooks out with the hooks prop';
  const message = `it renders differently each time, so each deploy would change ${listSome(found)}; ${fix}`;
  return found.length > 0 ? [{ path: ['chart'], rule: 'helm-unstable', severity: 'error', message }] : [];
}

function checkSameOnUpgrade(found: readonly string[]): Problem[] {
  const message = `an upgrade by Helm would render ${listSome(found)} differently, and the bundle keeps to the form of an install`;
  return found.length > 0 ? [{ path: ['chart'], rule: 'helm-upgrade', message }] : [];
}

function findUnrunHooks(objects: readonly KubernetesObject[]): Problem[] {
  const known: readonly string[] = hookSorts;
  return objects
    .filter((object) => isHook(object) && !sortsOf(object).some((sort) => known.includes(sort)))
    .map((hook) => ({
      path: ['chart'],
      rule: 'helm-hook',
      message: `${describeObject(hook)} is left out, since no plan runs ${sortsOf(hook).join(' or ')} hooks`,
    }));
}

/** Renders a chart for an install and for an upgrade, and again to see that it stays the same. Throws if Helm fails. */
export function readChart(release: Release, props: FromHelmChartProps): ChartContents {
  const { namespace } = release;
  const sorts: readonly string[] = props.hooks ?? hookSorts;
  const renderer = new ChartRenderer(release);
  const { crds, objects: rendered } = renderer.renderWithCrds();
  const { values, ...changes } = props;

  function formOf(sources: readonly SourcedObject[]): Form {
    const given = [...crds, ...sources].map(({ object, file, lineOf }) => {
      const [mistake] = checkObjectHead(object, () => `${file}:${lineOf([])}`);
      if (mistake) throw new Error(mistake.message);
      return withName(object);
    });
    const wanted = given.filter((each) => !isHook(each) || sortsOf(each).some((sort) => sorts.includes(sort)));
    const placed = moveObjects(withoutRepeats(wanted), namespace, namespace);
    const problems: Problem[] = [];
    const objects = changeObjects(withNamespaceObject(placed, namespace, props.createNamespace), changes, problems);
    return { objects, problems };
  }

  const isSame = (left: readonly SourcedObject[], right: readonly SourcedObject[]): boolean =>
    left.length === right.length && left.every(({ object }, at) => equalJson(object, right[at]?.object));
  const install = formOf(rendered);
  const formAgain = (sources: readonly SourcedObject[]): Form =>
    isSame(sources, rendered) ? install : formOf(sources);
  const upgrade = formAgain(renderer.render({ isUpgrade: true }));
  // If those two agree, nothing in them is random.
  const unstable = (upgrade === install ? [] : [install, upgrade]).flatMap((form) =>
    differences(form.objects, formAgain(renderer.render({ isUpgrade: form === upgrade })).objects),
  );
  const othersOf = ({ objects }: Form): KubernetesObject[] => objects.filter((each) => !isHook(each));
  const ofInstall = install.objects.filter(isHook);
  const ofUpgrade = upgrade.objects
    .filter(isHook)
    .map((hook) => ofInstall.find((each) => equalJson(each, hook)) ?? hook);
  return {
    description: renderer.describe(),
    ...withCrdsOutOfHooks({ others: othersOf(install), ofInstall, ofUpgrade }, props.install !== 'without-crds'),
    problems: [
      ...sharedProblems(install, upgrade),
      ...checkStable([...new Set(unstable)]),
      ...checkSameOnUpgrade(unstable.length > 0 ? [] : differences(othersOf(install), othersOf(upgrade))),
      ...findUnrunHooks(props.hooks ? [] : rendered.map(({ object }) => object)),
      ...renderer.repeatedKeys.map(({ file, line, rule, message }) => ({
        ...{ path: ['chart'], rule },
        message: `${file}:${line}: ${message.replace(/;[^;]*$/, '')}; as in Helm, the last one counts`,
      })),
    ],
  };
}
