import type { OperatorBundle } from '../../bundle/operator-bundle';
import { Manifest } from '../../construct/manifest';
import { reportProblems, reportWarning } from '../../construct/problems';
import type { KubernetesObject } from '../../kubernetes/object';
import { connectionTo, type ValkeyConnection } from '../connection';
import { checkPod, checkWorkloadProps, warningsFor } from './checks';
import { configData } from './config';
import { configMapName, findServer, metadataOf, serverLabels, type WorkloadProps } from './layout';
import { prometheusRules, serviceMonitors } from './monitoring';
import { networkPolicies, services } from './network';
import { basePod } from './pod';
import { statefulSet, withRevision } from './stateful-set';

/** One for the whole cluster: a budget for each shard would let a drain stop most primaries at once. */
function disruptionBudgets(props: WorkloadProps): KubernetesObject[] {
  if (props.podDisruptionBudget?.mode === 'Disabled') return [];
  const spec = { maxUnavailable: 1, selector: { matchLabels: serverLabels(props.name) } };
  return [{ apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata: metadataOf(props, props.name), spec }];
}

/** Makes a cluster that runs itself. The scripts beside this file do in each pod what an operator would. */
export function addWorkloads(cluster: OperatorBundle, givenProps: WorkloadProps): ValkeyConnection {
  const { namespace } = cluster;
  const { props, problems } = checkWorkloadProps(givenProps);
  const { template, problems: podProblems } = basePod(props);
  problems.push(...podProblems, ...checkPod(props, template));
  reportProblems(cluster, problems);
  for (const warning of warningsFor(props, template)) reportWarning(cluster, warning);

  const data = configData(props, findServer(template.spec?.containers));
  const configMap = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: metadataOf(props, configMapName(props.name)),
    data,
  };
  for (const object of [configMap, ...services(props), ...networkPolicies(props), ...disruptionBudgets(props)]) {
    cluster.addObject(object);
  }
  const pod = withRevision(template, data.revision);
  for (let shard = 0; shard < props.shards; shard++) {
    const object = statefulSet(props, pod, shard);
    const inNamespace = { ...object, metadata: { ...object.metadata, namespace } };
    new Manifest(cluster, `StatefulSet.${object.metadata?.name}`, inNamespace, { prune: props.pruneShards ?? false });
  }
  for (const object of [...serviceMonitors(props), ...prometheusRules(props, namespace)]) cluster.addObject(object);
  return connectionTo(`${props.name}.${namespace}.svc`, props);
}
