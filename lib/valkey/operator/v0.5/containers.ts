import { type FieldPath, valueAt } from '../../../kubernetes/field-path';
import { equalJson, isRecord, type JsonRecord } from '../../../kubernetes/json';
import type { Problem } from '../../../kubernetes/problem';
import type { Container, Probe } from '../../../kubernetes/types';
import { customizePod } from '../../../pod/customize';
import { probeKinds } from '../../../pod/probes';
import { isWrong } from '../../../props/check-props';
import type { SharedValkeyProps } from '../../props';
import { baseContainers } from './base-containers';
import { checkContainer } from './check-containers';
import { patchAsOperator } from './lossy-merge';
import { findMergeLosses, itemNames } from './merge-losses';
import { exporterContainer, probeScripts, serverContainer } from './facts';
import { containerSecurity, sidecarSecurity } from '../security';
import { type ClusterSpec, withTextFractions } from './spec';

// The props are merged here with our own merge, which gives the containers that were asked for. The resource gets the
// difference from the operator's containers, and whatever the operator's merge would make of it otherwise is an error.

/** Where the props set a field of a container, or come closest to it. */
function propPath(props: SharedValkeyProps, container: string, path: FieldPath): FieldPath {
  const [field = '', ...rest] = path;
  const index = props.containers?.findIndex(({ name }) => name === container) ?? -1;
  const patched = ['containers', index, field];
  const probe = ['probes', String(field).replace(/Probe$/, '')];
  const isSet = (...parts: FieldPath): boolean => valueAt(props, parts) !== undefined;
  const isFromProbes = container === serverContainer && isSet(...probe);
  const prefersProbes = !isSet(...patched) || (isSet(...probe, ...rest) && !isSet(...patched, ...rest));
  if (isFromProbes && prefersProbes) return [...probe, ...rest];
  return index < 0 ? ['containers', container, ...path] : [...patched, ...rest];
}

/** The operator's scripts give up by themselves, so a longer timeout has to reach them too. */
function withScriptLimits(server: Container): Container {
  const probes = probeKinds.flatMap((kind): [string, Probe][] => {
    const probe = server[`${kind}Probe`];
    const { path, timeoutSeconds } = probeScripts[`${kind}Probe`];
    const timeout = probe?.timeoutSeconds ?? 0;
    if (timeout <= timeoutSeconds || !equalJson(probe?.exec?.command, ['/bin/sh', '-c', path])) return [];
    return [[`${kind}Probe`, { ...probe, exec: { command: ['/bin/sh', '-c', `${path} ${timeout - 1}`] } }]];
  });
  return { ...server, ...Object.fromEntries(probes) };
}

/** The fields that differ from the operator's own, and those that the props state. */
function patchFor(base: Container, wanted: Container, props: SharedValkeyProps): Container {
  const isStated = (...path: FieldPath): boolean => valueAt(props, propPath(props, base.name, path)) != null;
  const patch: JsonRecord = { name: base.name };
  for (const [field, value] of Object.entries(wanted) as [string, unknown][]) {
    const old = valueAt(base, [field]);
    let change = value;
    if (itemNames.has(field) && Array.isArray(value) && Array.isArray(old)) {
      change = value.filter((item) => !old.some((other) => equalJson(item, other)));
    } else if (field.endsWith('Probe') && isRecord(value)) {
      const isNeeded = ([key, part]: [string, unknown]): boolean =>
        !equalJson(part, valueAt(old, [key])) || isStated(field, key);
      change = Object.fromEntries(Object.entries(value).filter(isNeeded));
    } else if (equalJson(value, old) && !isStated(field)) continue;
    if (change === value || Object.keys(change as object).length > 0) patch[field] = change;
  }
  return patch as unknown as Container;
}

/** New variables land before the operator's own, where `$(POD_IP)` would not expand. Naming all of them fixes the order. */
function withEnvOrder(base: Container, wanted: Container, patch: Container): Container {
  if (!patch.env?.some(({ value }) => String(value).includes('$('))) return patch;
  const names = ({ env = [] }: Container): string[] => env.map(({ name }) => name);
  if (equalJson(names(patchAsOperator(base, patch)), names(wanted))) return patch;
  return { ...patch, env: names(wanted).map((name) => patch.env?.find((each) => each.name === name) ?? { name }) };
}

function checkExporterPatch(base: readonly Container[], { containers = [] }: SharedValkeyProps): Problem[] {
  const index = containers.findIndex(({ name }) => name === exporterContainer);
  if (index < 0) return [];
  const path = ['containers', index];
  if (!base.some(({ name }) => name === exporterContainer)) {
    return [{ path, message: `the exporter is off, so there is no ${exporterContainer} to patch; set exporter: true` }];
  }
  return containers[index]?.$patch === 'delete'
    ? [{ path, message: 'the operator cannot delete a container; set exporter: false' }]
    : [];
}

/** `spec.containers` for the props `probes` and `containers`: one entry for each container that changes or is new. */
export function containerPatches(
  cluster: string,
  spec: ClusterSpec,
  props: SharedValkeyProps,
): { patches: Container[]; problems: Problem[] } {
  const base = baseContainers(cluster, spec);
  const exporterProblems = checkExporterPatch(base, props);
  const hardened = base.map((each) => ({ securityContext: containerSecurity(), ...each }));
  const { template, problems } = customizePod({ spec: { containers: hardened } }, serverContainer, {
    probes: props.probes,
    containers: props.containers,
  });
  const containers = template.spec?.containers ?? [];
  const patches = containers.flatMap((given) => {
    const original = base.find(({ name }) => name === given.name);
    const wanted = {
      ...(given.name === serverContainer ? withScriptLimits(given) : given),
      ...(given.resources && { resources: withTextFractions(given.resources) }),
      ...(!original && { securityContext: sidecarSecurity(given.securityContext) }),
    };
    const patch = original ? withEnvOrder(original, wanted, patchFor(original, wanted, props)) : wanted;
    const found = [
      ...(original ? findMergeLosses(wanted, patchAsOperator(original, patch)) : []),
      ...checkContainer(wanted, base, spec),
    ];
    problems.push(...found.map((problem) => ({ ...problem, path: propPath(props, given.name, problem.path) })));
    // A refused field stays out, or the checks of the resource and its pod would report it again.
    const sound = Object.entries(patch).filter(([field]) => !isWrong(found, field));
    return sound.length > 1 ? [Object.fromEntries(sound) as unknown as Container] : [];
  });
  const isExplained = ({ path }: Problem): boolean => exporterProblems.some((other) => other.path[1] === path[1]);
  return { patches, problems: [...exporterProblems, ...problems.filter((problem) => !isExplained(problem))] };
}
