import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Chart } from 'cdk8s';
import { parseAllDocuments } from 'yaml';
import { Field, Manifest, OperatorBundle } from '../../../lib';
import { readManifests } from '../../../lib/yaml/manifest-files';
import { crdOf, deployment, job, newChart, resourceOf } from '../../support/objects';
import { temporaryFolder } from '../../support/temporary';

export const jarHealth = { ready: [{ condition: 'Sealed' }], failed: [{ field: 'status.state', equals: 'Spoilt' }] };

export const claim = (name: string) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
});

/** An operator that mounts a claim, a claim that nothing mounts, a resource with declared health, and a Job after it. */
export function larder(chart: Chart, command = ['true']) {
  const status = Field.object({}, { 'x-kubernetes-preserve-unknown-fields': true });
  const bundle = new OperatorBundle(chart, 'larder', {
    createNamespace: true,
    crds: [{ ...crdOf('Jar'), status, health: jarHealth }],
    userRoles: false,
  });
  const operator = deployment('larder');
  const pod = {
    volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'shelves' } }],
    terminationGracePeriodSeconds: 0,
  };
  Object.assign(operator.spec.template.spec, pod);
  for (const object of [operator, claim('shelves'), claim('spare')]) bundle.addObject(object);
  const jar = new Manifest(chart, 'jar', resourceOf('Jar', 'plums'));
  new Manifest(chart, 'label', job('label', { command })).addDependency(jar);
}

/** Synthesizes into `dist` of a new folder, and returns that folder. */
export function synthProject(props: object, define: (chart: Chart) => unknown = larder) {
  const root = temporaryFolder();
  const { app, chart } = newChart({ outdir: join(root, 'dist'), ...props });
  define(chart);
  app.synth();
  return root;
}

export const objectsIn = (...path: string[]) => readManifests([join(...path)]).map(({ object }) => object);

export const annotationsIn = (...path: string[]) =>
  Object.fromEntries(
    objectsIn(...path).map(({ kind, metadata }) => [`${kind} ${metadata.name}`, metadata.annotations]),
  );

export const documentsIn = (...path: string[]) =>
  parseAllDocuments(readFileSync(join(...path), 'utf8')).map((document) => document.toJS());
