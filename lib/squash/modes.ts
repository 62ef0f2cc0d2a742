import { type PreparedOperator, prepareOperator } from '../ansible/prepare';
import { ansibleInstallKeys } from '../ansible/props';
import {
  type BundleIdentityProps,
  identityKeys,
  type OperatorBundleProps,
  operatorInstallKeys,
  pickProps,
} from '../bundle/props';
import { isRecord, itemsOf } from '../kubernetes/json';
import { serviceName } from '../kubernetes/names';
import type { KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import { podCustomizationKeys } from '../pod/customize';
import type { Platform } from '../pod/platform';
import { checkProps, standInName } from '../props/check-props';
import { anything, type Fields, flag, oneOf, passedOn, refused, satisfying } from '../props/checks';
import { longestName, squashCrd } from './crd';
import { ephemeralFields, ephemeralObjects } from './ephemeral';
import type { DirectSquashProps, EphemeralSquashProps, OperatorSquashProps, SquashDebuggerProps } from './props';
import { settingsOf, workloadFields } from './settings';
import { squashWorkloads } from './workloads';

/** What one mode puts in the bundle. */
export interface Contents {
  readonly bundleProps: OperatorBundleProps;
  readonly problems: readonly Problem[];
  readonly objects?: readonly KubernetesObject[];
  readonly operator?: PreparedOperator;
}

const fieldsByMode: Readonly<Record<string, Fields>> = {
  ephemeral: { ...passedOn(identityKeys), ...ephemeralFields },
  direct: { ...passedOn(identityKeys), ...workloadFields },
  operator: { ...passedOn([...operatorInstallKeys, ...ansibleInstallKeys]), ...workloadFields, sample: flag },
};

/** A mode's own fields, and what to say of those of the others. */
function fieldsOf(mode: string): Fields {
  const refusalOf = (key: string): string => {
    if (mode === 'direct' && podCustomizationKeys.some((each) => each === key))
      return 'there are two pods; put it under server or client';
    const modes = Object.keys(fieldsByMode).filter((other) => fieldsByMode[other]?.[key]);
    return `mode '${mode}' has no such prop; remove it, or set mode to '${modes.join("' or '")}'`;
  };
  const refusals = Object.values(fieldsByMode)
    .flatMap(Object.keys)
    .map((key) => [key, refused(refusalOf(key))] as const);
  return { mode: anything, ...Object.fromEntries(refusals), ...fieldsByMode[mode] };
}

const serverName = satisfying(
  (name) => serviceName.test(`${name}-server`),
  `it becomes part of a Service's name; start with a letter, and use at most ${longestName} characters`,
);

/** A Namespace that we make must admit the client's pods. */
function admittingClients({ createNamespace }: BundleIdentityProps): BundleIdentityProps {
  if (createNamespace !== true && !isRecord(createNamespace)) return {};
  const given = createNamespace === true ? {} : (createNamespace as Exclude<typeof createNamespace, boolean>);
  // Labels of the wrong shape go on as they are, to be reported.
  if (given.labels !== undefined && !isRecord(given.labels)) return {};
  const levels = ['enforce', 'warn'].map((mode) => [`pod-security.kubernetes.io/${mode}`, 'privileged'] as const);
  return { createNamespace: { ...given, labels: { ...Object.fromEntries(levels), ...(given.labels as object) } } };
}

function ephemeral(props: EphemeralSquashProps, name: string, namespace: string): Contents {
  return {
    bundleProps: pickProps(props, identityKeys),
    problems: [],
    objects: ephemeralObjects(name, namespace, props),
  };
}

function direct(props: DirectSquashProps, name: string, namespace: string): Contents {
  const badName = serverName(['name'], name);
  const installation = { name: badName.length > 0 ? standInName(name) : name, namespace, ...settingsOf(props) };
  const { objects, problems } = squashWorkloads(installation, props);
  return {
    bundleProps: { ...pickProps(props, identityKeys), ...admittingClients(props) },
    problems: [...badName, ...problems],
    objects,
  };
}

/** In the role, an image from a patch would silently win over the one in each resource. */
function checkImagePatches(props: OperatorSquashProps): Problem[] {
  return (['server', 'client'] as const).flatMap((part) => {
    const message = `it would override spec.${part}.image of every Squash; use ${part}.image`;
    return itemsOf(props[part]?.containers).flatMap((patch, index) =>
      isRecord(patch) && patch.name === part && patch.image !== undefined
        ? [{ path: [part, 'containers', index, 'image'], message }]
        : [],
    );
  });
}

function operator(props: OperatorSquashProps, name: string, namespace: string): Contents {
  const { watchNamespaces = [namespace], userRoles = false, sample = true } = props;
  const problems = [...direct({ ...props, mode: 'direct' }, name, namespace).problems, ...checkImagePatches(props)];
  // Each mistake is reported once, by its prop, and not again for each object that it would spoil.
  const workloadProps = problems.length > 0 ? {} : props;
  const settings = settingsOf(workloadProps);
  const crd = squashCrd();
  const home = Array.isArray(watchNamespaces) && !watchNamespaces.includes(namespace) ? watchNamespaces[0] : namespace;
  const resource = {
    apiVersion: `${crd.group}/${crd.version}`,
    kind: crd.kind,
    metadata: { name, namespace: home },
    spec: {
      server: { image: settings.serverImage },
      client: { image: settings.clientImage },
      criSocket: settings.criSocket,
    },
  };
  const prepared = prepareOperator(
    {
      ...pickProps(props, [...operatorInstallKeys, ...ansibleInstallKeys]),
      ...(home === namespace && admittingClients(props)),
      watchNamespaces,
      userRoles,
      crd,
      ...(problems.length === 0 && (sample ? { samples: [resource] } : { examples: [resource] })),
      otherKinds: [{ apiVersion: 'route.openshift.io/v1', kind: 'Route', plural: 'routes' }],
      objects: ({ spec, ...identity }) =>
        squashWorkloads(
          {
            ...identity,
            serverImage: spec('server.image', settings.serverImage),
            clientImage: spec('client.image', settings.clientImage),
            criSocket: spec('criSocket', settings.criSocket),
          },
          workloadProps,
        ).objects,
    },
    name,
    namespace,
  );
  return { bundleProps: prepared.bundleProps, problems, operator: prepared };
}

export function contentsOf(given: SquashDebuggerProps, name: string, namespace: string, platform: Platform): Contents {
  const badMode = oneOf(...Object.keys(fieldsByMode))(['mode'], given.mode);
  if (badMode.length > 0) return { bundleProps: pickProps(given, identityKeys), problems: badMode };
  const { props, problems } = checkProps(given, fieldsOf(given.mode ?? 'ephemeral'));
  const { openShift = platform.openShift } = props as DirectSquashProps;
  const contents =
    props.mode === 'operator'
      ? operator({ ...props, openShift }, name, namespace)
      : props.mode === 'direct'
        ? direct({ ...props, openShift }, name, namespace)
        : ephemeral(props, name, namespace);
  return { ...contents, problems: [...problems, ...contents.problems] };
}
