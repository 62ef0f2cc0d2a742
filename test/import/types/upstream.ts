import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { tryReadManifests } from '../../../lib/yaml/manifest-files';
import { setting } from '../../support/settings';
import { importFrom } from './support';

/** The folders of OPSYNTH_TEST_UPSTREAM, each with `samples/` and either `install.yaml` or `crds/`. */
export function upstreamOperators() {
  const upstream = setting('OPSYNTH_TEST_UPSTREAM');
  const adopted = readdirSync(join(upstream, 'operators')).map((name) => `operators/${name}`);
  return ['valkey-operator', 'redis-operator', ...adopted]
    .filter((name) => existsSync(join(upstream, name, 'samples')))
    .map((name) => ({ name, folder: join(upstream, name) }));
}

/** An operator's module, and each sample of its kinds with the name of its class. */
export async function importOperator(folder: string) {
  const { text, classes } = await importFrom(
    ['install.yaml', 'crds'].map((each) => join(folder, each)).find(existsSync),
  );
  const samples = tryReadManifests([join(folder, 'samples')]).manifests.flatMap(({ object, file }) => {
    const found = classes.find(
      ({ crd, version }) =>
        crd.spec.names.kind === object.kind && `${crd.spec.group}/${version.name}` === object.apiVersion,
    );
    return found ? [{ object, file, className: found.name, crd: found.crd }] : [];
  });
  return { text, samples };
}

/** A program with one line for each sample, as it would be pasted. */
export function pasted(samples: { object: object; className: string }[], module: string) {
  const lines = samples.map(
    ({ object, className }) => `new kinds.${className}(chart, 'a', ${JSON.stringify(object)});`,
  );
  return [...lines, `import * as kinds from './${module}';`, `declare const chart: import('cdk8s').Chart;`].join('\n');
}
