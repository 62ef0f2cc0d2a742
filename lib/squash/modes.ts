import { type PreparedOperator, prepareOperator } from '../ansible/prepare';
import { ansibleInstallKeys } from '../ansible/props';
import {
  type BundleIdentityProps,
  identityKeys,
  type OperatorBundleProps,
  operatorInstallKeys,
  pickProps,
} from '../bundle/props';
import { isRecord } from '../kubernetes/json';
import { dnsLabel, serviceName } from '../kubernetes/names';
import type { KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import { checkFlag, checkKnownKeys, checkOneOf } from '../props/value-checks';
import { podCustomizationKeys } from '../pod/customize';
import { longestName, squashCrd } from './crd';
import { checkEphemeralProps, ephemeralObjects } from './ephemeral';
import type { DirectSquashProps, EphemeralSquashProps, OperatorSquashProps, SquashDebuggerProps } from './props';
import { checkWorkloadProps, settingsOf, workloadPropKeys } from './settings';
import { squashWorkloads } from './workloads';

/** What one mode puts in the bundle. */
export interface Contents {
  readonly bundleProps: OperatorBundleProps;
  readonly problems: readonly Problem[];
  readonly objects?: readonly KubernetesObject[];
  readonly operator?: PreparedOperator;
}

const keysByMode: Readonly<Record<string, readonly string[]>> = {
  ephemeral: ['mode', ...identityKeys, 'subjects', 'pods', 'profiles'],
  direct: ['mode', ...identityKeys, ...workloadPropKeys],
  operator: ['mode', ...operatorInstallKeys, ...ansibleInstallKeys, ...workloadPropKeys, 'sample'],
};

function checkKeys(props: SquashDebuggerProps, mode: string): Problem[] {
  return checkKnownKeys([], props, keysByMode[mode] ?? []).map((problem) => {
    if (mode === 'direct' && podCustomizationKeys.some((key) => key === problem.path[0])) {
      return { ...problem, message: 'there are two pods; put it under server or client' };
    }
    const modes = Object.keys(keysByMode).filter((other) => keysByMode[other]?.includes(String(problem.path[0])));
    const message = `mode '${mode}' has no such prop; remove it, or set mode to '${modes.join("' or '")}'`;
    return modes.length > 0 ? { ...problem, message } : problem;
  });
}

function checkServerName(name: string): Problem[] {
  // The bundle reports what is no name at all.
  if (!dnsLabel.test(name) || serviceName.test(`${name}-server`)) return [];
  const message = `it becomes part of a Service's name; start with a letter, and use at most ${longestName} characters`;
  return [{ path: ['name'], value: name, message }];
}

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
  const problems = checkEphemeralProps(props);
  const objects = problems.length > 0 ? [] : ephemeralObjects(name, namespace, props);
  return { bundleProps: pickProps(props, identityKeys), problems, objects };
}

function direct(props: DirectSquashProps, name: string, namespace: string): Contents {
  const mistakes = [...checkServerName(name), ...checkWorkloadProps(props)];
  const { objects, problems } = squashWorkloads({ name, namespace, ...settingsOf(props) }, props);
  return {
    bundleProps: { ...pickProps(props, identityKeys), ...admittingClients(props) },
    problems: [...mistakes, ...problems],
    objects: mistakes.length + problems.length > 0 ? [] : objects,
  };
}

/** In the role, an image from a patch would silently win over the one in each resource. */
function checkImagePatches(props: OperatorSquashProps): Problem[] {
  return (['server', 'client'] as const).flatMap((part) => {
    const patches: unknown = props[part]?.containers;
    const message = `it would override spec.${part}.image of every Squash; use ${part}.image`;
    return (Array.isArray(patches) ? patches : []).flatMap((patch: unknown, index) =>
      isRecord(patch) && patch.name === part && patch.image !== undefined
        ? [{ path: [part, 'containers', index, 'image'], message }]
        : [],
    );
  });
}

function operator(props: OperatorSquashProps, name: string, namespace: string): Contents {
  const { watchNamespaces = [namespace], userRoles = false, sample = true } = props;
  const problems = [
    ...direct({ ...props, mode: 'direct' }, name, namespace).problems,
    ...checkFlag(['sample'], sample),
    ...checkImagePatches(props),
  ];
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

export function contentsOf(props: SquashDebuggerProps, name: string, namespace: string): Contents {
  const badMode = checkOneOf(['mode'], props.mode, Object.keys(keysByMode));
  if (badMode.length > 0) return { bundleProps: pickProps(props, identityKeys), problems: badMode };
  const contents =
    props.mode === 'operator'
      ? operator(props, name, namespace)
      : props.mode === 'direct'
        ? direct(props, name, namespace)
        : ephemeral(props, name, namespace);
  return { ...contents, problems: [...checkKeys(props, props.mode ?? 'ephemeral'), ...contents.problems] };
}
