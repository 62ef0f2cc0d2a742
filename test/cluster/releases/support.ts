import { randomBytes } from 'node:crypto';
import type { Construct } from 'constructs';
import { Manifest, type ManifestOptions } from 'opsynth';
import type { KubernetesObject } from '../../../lib/kubernetes/object';
import { tryKubectl } from '../../support/kubectl';
import { shell, type testApp } from '../plan-support';

export type TestApp = ReturnType<typeof testApp>;

export const deploy = ['plan', 'run', 'deploy', '--yes'];

export function add(scope: Construct, objects: readonly KubernetesObject[], options?: ManifestOptions) {
  for (const object of objects) new Manifest(scope, `${object.kind}.${object.metadata?.name}`, object, options);
}

export const namespaceOf = (name: string) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });

export const secret = (name: string, stringData: Record<string, string>) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name },
  stringData,
});

/** It never binds, and so takes none of the cluster's volumes. */
export const claim = (name: string) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } },
});

export function workload(
  kind: string,
  name: string,
  replicas: number | undefined,
  container: object = {},
  spec: object = {},
) {
  const labels = { app: name };
  const pod = { terminationGracePeriodSeconds: 1, containers: [shell('sleep 3600', container)] };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name },
    spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod }, ...spec },
  };
}

const crdNames: string[] = [];
afterAll(() => {
  if (crdNames.length > 0) tryKubectl(['delete', 'crd', '--wait=false', '--ignore-not-found', ...crdNames]);
});

/** A kind `Widget` in a group of its own, which is removed when the test file ends. */
export function widgetKind() {
  const group = `g${randomBytes(3).toString('hex')}.releases.example.com`;
  crdNames.push(`widgets.${group}`);
  const crd = (served = ['v1', 'v2'], more: object = {}) => ({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: served.map((name, index) => ({
        name,
        served: true,
        storage: index === 0,
        subresources: { status: {} },
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true, ...more } },
      })),
    },
  });
  const widget = (name: string, spec: object = {}, version = 'v1') => ({
    apiVersion: `${group}/${version}`,
    kind: 'Widget',
    metadata: { name },
    spec,
  });
  return { crd, widget, resource: `widgets.${group}` };
}

export async function historyOf(app: TestApp) {
  return JSON.parse(await app.opsynth(['history', '--format', 'json'])).revisions;
}

/** The names of the app's ConfigMaps, without the one that Kubernetes adds. */
export function configMapsOf(app: TestApp) {
  return app
    .names('configmaps')
    .map((name) => name.replace('configmap/', ''))
    .filter((name) => name !== 'kube-root-ca.crt');
}
