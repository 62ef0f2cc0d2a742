import type { OperatorBundle } from '../../import/operator-bundle';
import { Manifest } from '../../construct/manifest';
import type { KubernetesObject } from '../../kubernetes/object';
import type { PodTemplateSpec, Volume } from '../../kubernetes/types';
import { noSubstitution } from '../../pod/substitution';
import { configMapName, metadataOf, type ServerProps } from './layout';
import { liveConfigKey } from './live-config';
import type { Scripts } from './scripts';

// Kubernetes can bring back any old pod template, so a template must stand for all that its pods run. Settings travel
// in the template itself, but for those of live-config.ts, which cannot keep a pod from starting. Scripts are too long
// for that, and have a ConfigMap that never changes and is never pruned.

type Files = Readonly<Record<string, string>>;

const annotationOf = (file: string): string => `opsynth.dev/${file}`;
const scriptsName = (name: string, { digest }: Scripts): string => `${name}-scripts-${digest}`;

/** Plain YAML reaches Argo CD and Flux too, so these do not wait for an output that knows of them. */
const noPruning = { 'argocd.argoproj.io/sync-options': 'Prune=false', 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };

/** Adds an object that stays when it leaves the app, unless `prune` is true. */
export function addLasting(store: OperatorBundle, object: KubernetesObject, prune = false): void {
  const annotations = { ...object.metadata?.annotations, ...noPruning };
  const metadata = { ...object.metadata, ...(!prune && { annotations }), namespace: store.namespace };
  new Manifest(store, `${object.kind}.${metadata.name}`, { ...object, metadata }, { prune });
}

export function addScripts(store: OperatorBundle, props: ServerProps, scripts: Scripts): void {
  const annotations = {
    // Argo CD would otherwise call the app out of sync for as long as an earlier version's scripts are there.
    'argocd.argoproj.io/compare-options': 'IgnoreExtraneous',
    ...noSubstitution,
  };
  const metadata = { ...metadataOf(props, scriptsName(props.name, scripts)), annotations };
  addLasting(store, { apiVersion: 'v1', kind: 'ConfigMap', metadata, immutable: true, data: scripts.files });
}

/** What is in /config. */
export interface ConfigFolder {
  readonly scripts: Scripts;
  /** Files that belong to the revision, whose text `withSettings` gives. */
  readonly settings: readonly string[];
  /** Keys of the store's own ConfigMap. Their changes reach running pods, and so do those of live.conf beside them. */
  readonly live: readonly string[];
}

export function configVolume(name: string, { scripts, settings, live }: ConfigFolder): Volume {
  const fields = settings.map((path) => ({
    path,
    fieldRef: { fieldPath: `metadata.annotations['${annotationOf(path)}']` },
  }));
  const items = live.map((key) => ({ key, path: key }));
  const own = configMapName(name);
  // An earlier release's manifests lack this key, and the pod must still learn its size while they replace it.
  const liveConfig = { name: own, optional: true, items: [{ key: liveConfigKey, path: liveConfigKey }] };
  const sources = [
    { configMap: { name: scriptsName(name, scripts) } },
    { downwardAPI: { items: fields } },
    ...(items.length > 0 ? [{ configMap: { name: own, items } }, { configMap: liveConfig }] : []),
  ];
  return { name: 'config', projected: { sources } };
}

/** The annotation for the scripts lets `diff` name them as the reason for a restart. */
export function withSettings(template: PodTemplateSpec, scripts: Scripts, settings: Files): PodTemplateSpec {
  const own = Object.entries({ scripts: scripts.digest, ...settings }).map(([file, text]) => [
    annotationOf(file),
    text,
  ]);
  const annotations = { ...template.metadata?.annotations, ...Object.fromEntries(own) };
  return { ...template, metadata: { ...template.metadata, annotations } };
}
