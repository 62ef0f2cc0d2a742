// Regenerates imports/. With OPSYNTH_TEST_KUBECONFIG it reads that one server; otherwise it starts one for each version.
// The versions that have no server come from published schemas, and the argument `published` regenerates only those.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kubernetesApi } from '../../lib/kubernetes/schema';
import { defaultKubernetesVersion, type KubernetesVersion, kubernetesVersions } from '../../lib/kubernetes/versions';
import { buildCrd } from '../../lib/bundle/crd-definition';
import { redisCrds } from '../../lib/redis/release';
import { squashCrd } from '../../lib/squash/crd';
import { valkeyCrds } from '../../lib/valkey/operator/release';
import { type Get, serverOf, withThrowawayServer } from './api-server';
import { importCrds } from './crds';
import { checkAgainstServer, describeChanges } from './published';
import { describeApi, formatApi } from './schemas';
import { formatTypes } from './types';
import { type Published, withPublishedSchemas } from './wheel';

const imports = join(__dirname, '../../imports');

/** The versions of which the local cluster can install a server. */
const served: KubernetesVersion[] = kubernetesVersions.slice(0, kubernetesVersions.indexOf('1.34') + 1);

function importSchemas(get: Get): void {
  const { major, minor } = get<{ major: string; minor: string }>('/version');
  const version = `${major}.${parseInt(minor, 10)}`;
  const api = describeApi(get);
  writeFileSync(join(imports, 'kubernetes', `${version}.json`), formatApi(api));
  if (version === defaultKubernetesVersion) writeFileSync(join(imports, 'kubernetes/types.ts'), formatTypes(api));
}

function importPublishedSchemas(read: (version: KubernetesVersion) => Published): void {
  const [beforeLast, last] = served.slice(-2) as [KubernetesVersion, KubernetesVersion];
  checkAgainstServer(kubernetesApi(beforeLast), read(last), kubernetesApi(last));
  let base = last;
  for (const version of kubernetesVersions.slice(served.length)) {
    const changes = describeChanges(kubernetesApi(base), read(base), read(version));
    writeFileSync(join(imports, 'kubernetes', `${version}.json`), formatApi({ base, ...changes }));
    base = version;
  }
}

const kubeconfig = process.env.OPSYNTH_TEST_KUBECONFIG;
if (process.argv[2] !== 'published') {
  importCrds([...valkeyCrds(), ...redisCrds(), buildCrd(squashCrd())], imports);
  if (kubeconfig) importSchemas(serverOf(kubeconfig));
  else for (const version of served) withThrowawayServer(version, importSchemas);
}
withPublishedSchemas(importPublishedSchemas);
