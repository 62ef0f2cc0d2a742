import { existsSync, realpathSync } from 'node:fs';
import type { Construct } from 'constructs';
import { BaseBundle } from '../../bundle/base-bundle';
import type { OperatorBundleProps } from '../../bundle/props';
import { namespaceOf } from '../../compile/target';
import { reportProblems } from '../../construct/declare';
import { isCrd } from '../../kubernetes/crd';
import { dnsLabel } from '../../kubernetes/names';
import { assemble } from './assemble';
import { childValues, tryFindChild } from './children';
import { objectsOf, type PackageObjects } from './objects';
import { resolveValues, type Values } from './parameters';
import { checkKudoProps, type FromKudoPackageProps } from './props';
import { tryReadPackage } from './read-package';
import type { Use } from './read-plans';
import type { ChildPackage } from './read-tasks';
import { type Instance, type Rendered, tryRenderPackage } from './render';
import { Report } from './report';

type MakeBundle = (scope: Construct, id: string, props: OperatorBundleProps) => BaseBundle;

/** What a child package knows of the task that installs it. */
interface Parent {
  /** The real paths of the packages above it. */
  readonly folders: readonly string[];
  readonly wanted: ChildPackage;
  readonly taskPlace: string;
  readonly valuesPlace: string;
}

interface Loaded {
  readonly instance: Instance;
  readonly values: Values['values'];
  readonly rendered: ReadonlyMap<Use | 'namespace', readonly Rendered[]>;
  readonly objects: PackageObjects;
}

function checkChildVersions({ package: kudo }: Instance, { wanted, taskPlace }: Parent, report: Report): void {
  const { version: operatorVersion, appVersion } = kudo.metadata;
  for (const [key, found] of Object.entries({ operatorVersion, appVersion })) {
    const asked = wanted[key as keyof ChildPackage];
    if (asked === undefined || asked === found) continue;
    const message = `the task asks for ${key} ${asked}, and ${kudo.folder} has ${found ?? 'none'}; name another folder in the packages prop if that matters`;
    report.warn(taskPlace, 'kudo-child-version', message);
  }
}

function tryLoad(
  props: FromKudoPackageProps,
  nameOf: (packageName: string) => string,
  namespace: string,
  parent: Parent | undefined,
  report: Report,
): Loaded | undefined {
  const kudo = tryReadPackage(props.path, report);
  if (!kudo) return undefined;
  const instance = { name: nameOf(kudo.name), namespace, package: kudo };
  if (parent) checkChildVersions(instance, parent, report);
  const { values, params } = resolveValues(
    kudo.parameters,
    props.parameters ?? {},
    parent?.valuesPlace ?? 'parameters',
    report,
  );
  const rendered = tryRenderPackage(instance, params, props, report);
  if (!rendered) return undefined;
  const objects = objectsOf(rendered, instance, report);
  return report.errorCount > 0 ? undefined : { instance, values, rendered, objects };
}

function bundlePropsOf({ instance, values, objects }: Loaded): OperatorBundleProps {
  const { metadata, parameters, extension } = instance.package;
  return {
    ...metadata,
    ...extension.pick('health'),
    name: instance.name,
    parameters: Object.fromEntries([...parameters].map(([name, { parameter }]) => [name, parameter])),
    values,
    // The bundle is to know the CRDs, which the package's own tasks apply.
    crds: [...objects.origins.keys()].filter(isCrd).filter(({ spec }) => Array.isArray(spec.versions)),
    install: 'without-crds',
  };
}

/** Makes a bundle of a KUDO package, with a bundle inside it for each child package. */
export function importKudoPackage(
  scope: Construct,
  id: string,
  givenProps: FromKudoPackageProps | undefined,
  makeBundle: MakeBundle,
  parent?: Parent,
): BaseBundle {
  const props = givenProps ?? ({} as FromKudoPackageProps);
  const report = new Report();
  report.problems.push(...checkKudoProps([], props));
  const namespace = namespaceOf(scope, props.namespace);
  const nameOf = (packageName: string): string =>
    parent ? (parent.wanted.instanceName ?? `${props.name}-${packageName}`) : (props.name ?? id);
  // The bundle reports a wrong name, which would only spoil the templates' output.
  const isNamed = [props.name ?? id, namespace].every((name) => typeof name === 'string' && dnsLabel.test(name));
  const loaded = report.errorCount > 0 || !isNamed ? undefined : tryLoad(props, nameOf, namespace, parent, report);
  const appliesNamespace = [...(loaded?.objects.origins.keys() ?? [])].some(
    ({ kind, metadata }) => kind === 'Namespace' && metadata?.name === namespace,
  );
  const bundle = makeBundle(scope, id, {
    name: props.name,
    namespace,
    createNamespace: props.createNamespace === true && !appliesNamespace,
    ...(loaded && bundlePropsOf(loaded)),
  });

  function importChild(use: Use, { instance, rendered }: Loaded): BaseBundle | undefined {
    if (use.task.kind !== 'child') return undefined;
    const { child: wanted, source } = use.task;
    const field = source.at('spec').at('package');
    const folders = [...(parent?.folders ?? []), realpathSync(props.path)];
    const path = tryFindChild(wanted.package, props.path, props.packages);
    if (path === undefined) return field.fail('there is no such package nearby; give its folder in the packages prop');
    if (existsSync(path) && folders.includes(realpathSync(path))) {
      return field.fail('the packages would install each other without end; remove one of their KudoOperator tasks');
    }
    const [valuesFile] = rendered.get(use) ?? [];
    const parameters = childValues(valuesFile, report) as FromKudoPackageProps['parameters'];
    const childProps = { path, parameters, name: instance.name, namespace, packages: props.packages, helm: props.helm };
    const valuesPlace = valuesFile?.template.file ?? `a parameterFile for ${source.place}`;
    return importKudoPackage(bundle, use.name, childProps, makeBundle, {
      folders,
      wanted,
      taskPlace: source.place,
      valuesPlace,
    });
  }

  if (loaded) assemble(bundle, loaded.instance, loaded.objects, (use) => importChild(use, loaded));
  reportProblems(bundle, report.problems);
  return bundle;
}
