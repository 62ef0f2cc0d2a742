// Regenerates imports/. With OPSYNTH_TEST_KUBECONFIG it reads that one server; otherwise it starts one for each version.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defaultKubernetesVersion, kubernetesVersions } from '../../lib/kubernetes/versions';
import { buildCrd } from '../../lib/bundle/crd-definition';
import { redisCrds } from '../../lib/redis/crds';
import { squashCrd } from '../../lib/squash/crd';
import { valkeyCrds } from '../../lib/valkey/operator/crds';
import { type Get, serverOf, withThrowawayServer } from './api-server';
import { importCrds } from './crds';
import { describeApi, formatApi } from './schemas';
import { formatTypes } from './types';

const imports = join(__dirname, '../../imports');

function importSchemas(get: Get): void {
  const { major, minor } = get<{ major: string; minor: string }>('/version');
  const version = `${major}.${parseInt(minor, 10)}`;
  const api = describeApi(get);
  writeFileSync(join(imports, 'kubernetes', `${version}.json`), formatApi(api));
  if (version === defaultKubernetesVersion) writeFileSync(join(imports, 'kubernetes/types.ts'), formatTypes(api));
}

importCrds([...valkeyCrds(), ...redisCrds(), buildCrd(squashCrd())], imports);

const kubeconfig = process.env.OPSYNTH_TEST_KUBECONFIG;
if (kubeconfig) importSchemas(serverOf(kubeconfig));
else for (const version of kubernetesVersions) withThrowawayServer(version, importSchemas);
