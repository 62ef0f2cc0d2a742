// Every name here is a promise. Values are listed one by one, so that the build can load each on first use.

export { AnsibleOperator } from './bundle/ansible';
export { Field } from './bundle/crd-field';
export { OperatorBundle } from './bundle/operator-bundle';
export { Manifest } from './construct/manifest';
export { suppressFindings } from './construct/problems';
export { App } from './output/app';
export { ValidationPlugin } from './output/cdk8s-plugin';
export { mergeContainers, strategicMerge } from './pod';
export { Redis, RedisCluster, RedisOperator, RedisReplication, RedisSentinel } from './redis';
export { SquashDebugger } from './squash';
export { Probes } from './store';
export { validate } from './validate/validate';
export { ValkeyCluster, ValkeyOperator } from './valkey';

export type { FromManifestsProps, ObjectPatch } from './bundle/adopt';
export type * from './bundle/ansible';
export type { CrdDefinition } from './bundle/crd-definition';
export type { FieldOptions } from './bundle/crd-field';
export type { OperatorBundleProps, OperatorInstallProps, Task } from './bundle/props';
export type { ManifestOptions } from './construct/manifest';
export type { KubernetesObject } from './kubernetes/object';
export type * as k8s from './kubernetes/types';
export type { AppProps } from './output/app';
export type { ValidationPluginProps } from './output/cdk8s-plugin';
export type { ArgoCdOptions, FluxOptions } from './output/gitops/props';
export type { Health, HealthCheck } from './plan/health-check';
export type { Phase, Plan, Step } from './plan/model';
export type { Parameter } from './plan/parameters';
export type * from './pod';
export type * from './redis';
export type * from './squash';
export type * from './store';
export type { Finding } from './validate/finding';
export type { ValidateOptions } from './validate/validate';
export type * from './valkey';
