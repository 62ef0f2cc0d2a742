import { scrapeInterval } from '../../bundle/service-monitor';
import { type FieldPath, valueAt } from '../../kubernetes/field-path';
import { qualifiedName } from '../../kubernetes/names';
import type { Problem } from '../../kubernetes/problem';
import type { PodTemplateSpec } from '../../kubernetes/types';
import {
  anything,
  type Check,
  flag,
  fragment,
  labels,
  listOf,
  mapOf,
  named,
  objectOf,
  orFlag,
  text,
} from '../../props/checks';
import { exporterOf } from '../settings';
import { checkReservedConfig, type TopologyConfig } from './config';
import { dataVolume, findServer, type Labels, serverLabels, type ServerProps } from './layout';
import { checkPlacement } from './placement';
import type { WorkloadOnlyProps } from './props';
import { checkService } from './service';

/** Enough for a replica's answer, a handover and the server's own shutdown. */
const leastSafeGraceSeconds = 60;

export const workloadOnlyFields: Readonly<Record<keyof WorkloadOnlyProps, Check>> = {
  initContainers: anything,
  volumes: anything,
  podTemplate: anything,
  passwordOptional: flag,
  service: checkService,
  networkPolicy: orFlag(objectOf({ clients: listOf(fragment), scrapers: listOf(fragment) })),
  serviceMonitor: orFlag(objectOf({ labels, interval: scrapeInterval })),
  alerts: orFlag(objectOf({ labels })),
  dashboard: orFlag(objectOf({ labels, annotations: mapOf(named(qualifiedName), text) })),
  pruneShards: flag,
};

function checkMode(props: ServerProps): Problem[] {
  const problems: Problem[] = [];
  const refuse = (path: (string | number)[], message: string): void => {
    problems.push({ path, value: valueAt(props, path), message });
  };
  if (props.workloadType === 'Deployment') {
    refuse(['workloadType'], 'without an operator, pods find each other by the names of a StatefulSet; remove it');
  }
  if (props.persistence && props.persistence.reclaimPolicy === 'Delete') {
    refuse(
      ['persistence', 'reclaimPolicy'],
      'without an operator, nothing can delete a claim only once it is drained; remove it',
    );
  }
  const index = props.users?.findIndex(({ name }) => name === 'default') ?? -1;
  if (index >= 0) {
    const message =
      "without an operator, the pods manage the cluster as 'default'; give clients a user of another name";
    refuse(['users', index, 'name'], message);
  }
  if (props.passwordOptional && props.auth === 'none') {
    refuse(['passwordOptional'], 'there is no password; name its Secret in auth, or remove this');
  }
  if (props.serviceMonitor && !exporterOf(props)) {
    problems.push({ path: ['serviceMonitor'], message: 'there is nothing to scrape; turn the exporter on' });
  }
  for (const key of props.serviceMonitor ? [] : (['alerts', 'dashboard'] as const)) {
    if (props[key])
      problems.push({ path: [key], message: 'the queries use the labels of serviceMonitor; turn that on' });
  }
  return problems;
}

/** The mistakes that only this mode can see. */
export function checkServerProps(props: ServerProps, config: TopologyConfig): Problem[] {
  return [...checkMode(props), ...checkReservedConfig(props, config), ...checkPlacement(props)];
}

/** The labels at `path` of the props that would replace one of the selector's. */
export function checkSelectorKept(props: object, path: FieldPath, selector: Labels): Problem[] {
  const message = 'the selectors use this label; remove it';
  return Object.entries(selector).flatMap(([key, own]) => {
    const value = valueAt(props, [...path, key]);
    return value === undefined || value === own ? [] : { path: [...path, key], value, message };
  });
}

/** What the user's labels and patches would break. */
export function checkPod(props: ServerProps, pod: PodTemplateSpec, memberLabels: Labels): Problem[] {
  const selector = { ...serverLabels(props.name), ...memberLabels };
  const problems = [['labels'], ['podTemplate', 'metadata', 'labels']].flatMap((path) =>
    checkSelectorKept(props, path, selector),
  );
  if (props.persistence && pod.spec?.volumes?.some(({ name }) => name === dataVolume)) {
    const message = `the claim from persistence would hide the volume '${dataVolume}'; keep one of the two`;
    problems.push({ path: ['volumes'], message });
  }
  if (pod.spec?.hostNetwork) {
    const message = 'the pods need ports and host names of their own; remove it';
    problems.push({ path: ['podTemplate', 'spec', 'hostNetwork'], value: true, message });
  }
  if (findServer(pod.spec?.containers)?.args?.length) {
    const message = "the args of 'server' do not reach Valkey without an operator; put its settings in config";
    problems.push({ path: ['containers'], message });
  }
  return problems;
}

/** Sizes and settings that work, but not with the promise of losing nothing. */
export function warningsFor(props: ServerProps, pod: PodTemplateSpec): Problem[] {
  const { replicas = 0, persistence, passwordOptional } = props;
  const warnings: Problem[] = [];
  if (passwordOptional) {
    const message = 'anyone who reaches the pods still has every right; remove it once all clients log in';
    warnings.push({ rule: 'valkey-password-optional', path: ['passwordOptional'], value: true, message });
  }
  if (replicas === 0 && !persistence) {
    const message = 'with no persistence either, a rollout or a crash loses the keys; add one of the two';
    warnings.push({ rule: 'valkey-single-copy', path: ['replicas'], value: replicas, message });
  }
  const grace = pod.spec?.terminationGracePeriodSeconds ?? 30;
  if (grace < leastSafeGraceSeconds) {
    const message = `a primary may be killed before it has handed over; use ${leastSafeGraceSeconds} or more`;
    warnings.push({ rule: 'valkey-short-grace', path: ['terminationGracePeriodSeconds'], value: grace, message });
  }
  return warnings;
}
