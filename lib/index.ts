// Every name here is a promise. Values are listed one by one, so that the build can load each on first use.

export { AnsibleOperator } from './ansible';
export { Field } from './bundle/crd-field';
export { OperatorBundle } from './import/operator-bundle';
export { ImportedResource } from './import/types/imported-resource';
export { SynthesisError } from './compile/report';
export { Manifest } from './construct/manifest';
export { declareOrigins, reportProblems, suppressFindings } from './construct/declare';
export { App } from './output/app';
export { ValidationPlugin } from './output/cdk8s-plugin';
export { exportKudoPackage } from './output/kudo';
export { exportOlmBundle } from './output/olm';
export { mergeContainers, strategicMerge } from './pod';
export { checkProps } from './props/check-props';
// Not `export * as`, which the build's lazy imports turn into a function.
import * as checks from './props/checks';
export { checks };
export { Redis, RedisCluster, RedisOperator, RedisReplication, RedisSentinel } from './redis';
export { SquashDebugger } from './squash';
export { Probes } from './store';
export { validate } from './validate/validate';
export { Valkey, ValkeyCluster, ValkeyOperator } from './valkey';

export type { FromHelmChartProps } from './import/helm/props';
export type { FromManifestsProps, ObjectPatch } from './import/manifests/props';
export type { ImportedKind, ImportedMetadata, ImportedResourceOptions } from './import/types/imported-resource';
export type * from './ansible';
export type { CrdDefinition } from './bundle/crd-definition';
export type { CoreTypeName, CoreTypeOptions } from './bundle/core-types';
export type { FieldOptions } from './bundle/crd-field';
export type { FromKudoPackageProps } from './import/kudo/props';
export type { NamespaceOptions, OperatorBundleProps, OperatorInstallProps, Task } from './bundle/props';
export type { OperatorServiceMonitor } from './bundle/service-monitor';
export type {
  AdmissionWebhook,
  ConversionWebhook,
  MutatingAdmissionWebhook,
  OperatorWebhooks,
} from './bundle/webhook-props';
export type { ManifestOptions } from './compile/declarations';
export type { Connection as RedisConnection, SecretKey as ValkeySecretKey } from './construct/connection';
export type { Connection, SecretKey } from './construct/connection';
export type { CustomResourceDefinition, PrinterColumn, ScaleSubresource } from './kubernetes/crd';
export type { KubernetesObject } from './kubernetes/object';
export type { Problem } from './kubernetes/problem';
export type { Schema, ValidationRule } from './kubernetes/schema';
export type * as k8s from './kubernetes/types';
export type { AppProps } from './output/app';
export type { ValidationPluginProps } from './output/cdk8s-plugin';
export type { ArgoCdOptions, FluxOptions, KustomizeOptions } from './output/gitops/props';
export type { KudoExportOptions } from './output/kudo';
export type { OlmExportOptions } from './output/olm';
export type { Health, HealthCheck, HealthTest } from './plan/health-check';
export type { Phase, PipedFile, Plan, Step } from './plan/model';
export type { Parameter, ParameterValue } from './plan/parameters';
export type { Maintainer } from './plan/program';
export type * from './pod';
export type { RequiredProp } from './props/check-props';
export type { Origins } from './props/origins';
export type * from './redis';
export type * from './squash';
export type * from './store';
export type { OperatorReleaseFiles } from './store/operator-releases';
export type { Persistence, Scheduling, StoreAuth, StoreAuth as ValkeyAuth } from './store/props';
export type { Finding } from './validate/finding';
export type { ValidateOptions } from './validate/validate';
export type * from './valkey';
