import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { documentsIn, synthProject } from '../output/gitops/larder';
import { apply, describeOnCluster, eventually, get, kubectl, testKubeconfig, tryKubectl } from '../support/kubectl';
import { setting } from '../support/settings';

const namespace = 'gitops-test';

function installCrds() {
  kubectl(['apply', '--server-side', '-f', setting('OPSYNTH_TEST_GITOPS_CRDS')]);
  kubectl(['wait', '--for=condition=Established', '-f', setting('OPSYNTH_TEST_GITOPS_CRDS')]);
  apply([{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }]);
}

/** Serves a folder on loopback as source-controller would, and returns the status that says so. */
async function serveArtifact(root: string) {
  const archive = execFileSync('tar', ['-cz', '-C', root, 'dist-flux']);
  const server = createServer((_, response) => response.end(archive));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const artifact = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/shop.tar.gz`,
    path: 'shop.tar.gz',
    revision: `main@sha1:${'0'.repeat(40)}`,
    digest: `sha256:${createHash('sha256').update(archive).digest('hex')}`,
    lastUpdateTime: '2026-01-01T00:00:00Z',
  };
  return { server, status: { artifact } };
}

describeOnCluster(
  "a server with Argo CD's and Flux's CRDs",
  () => {
    test('accepts the Application and the Kustomizations', () => {
      installCrds();
      const root = synthProject({
        argoCd: { repoUrl: 'https://git.example.com/a.git', namespace, automated: true },
        flux: { namespace },
      });
      const objects = [
        ...documentsIn(root, 'dist-argocd/application.yaml'),
        ...documentsIn(root, 'dist-flux/steps.yaml'),
      ];
      expect(apply(objects, ['--dry-run=server']).trim().split('\n')).toHaveLength(7);
    });
  },
  ['OPSYNTH_TEST_GITOPS_CRDS'],
);

describeOnCluster(
  "Flux's kustomize-controller",
  () => {
    let controller: ChildProcess;
    let source: Server;

    afterAll(() => {
      tryKubectl(['-n', namespace, 'delete', 'kustomizations,gitrepositories', '--all', '--timeout=30s']);
      controller?.kill('SIGKILL');
      source?.close();
      tryKubectl(['delete', '--wait=false', 'crd/jars.larder.example.com', 'namespace/shop', `namespace/${namespace}`]);
    });

    test('applies the steps in order, waits for declared health, and prunes no data', async () => {
      installCrds();
      const sourceRef = { kind: 'GitRepository', name: 'shop' };
      const root = synthProject({ name: 'app', flux: { namespace, sourceRef } });
      const { server, status } = await serveArtifact(root);
      source = server;
      const flags = ['--metrics-addr=0', '--health-addr=0', '--watch-all-namespaces=false', '--requeue-dependency=1s'];
      controller = spawn(setting('OPSYNTH_TEST_FLUX'), flags, {
        env: { KUBECONFIG: testKubeconfig(), RUNTIME_NAMESPACE: namespace },
        stdio: 'ignore',
      });
      const metadata = { name: 'shop', namespace };
      const url = 'https://git.example.com/shop.git';
      apply([
        {
          apiVersion: 'source.toolkit.fluxcd.io/v1',
          kind: 'GitRepository',
          metadata,
          spec: { url, ref: { branch: 'main' }, interval: '1m' },
        },
        {
          apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
          kind: 'Kustomization',
          metadata,
          spec: { sourceRef, path: join('.', 'dist-flux'), interval: '1m', prune: true },
        },
      ]);

      kubectl([
        '-n',
        namespace,
        'patch',
        'gitrepository/shop',
        '--subresource=status',
        '--type=merge',
        '-p',
        JSON.stringify({ status }),
      ]);

      const readyOf = (name: string) =>
        get('-n', namespace, 'kustomization', name).status.conditions.find(({ type }) => type === 'Ready');
      const setStatus = (status: object) =>
        kubectl([
          '-n',
          'shop',
          'patch',
          'jar/plums',
          '--subresource=status',
          '--type=merge',
          '-p',
          JSON.stringify({ status }),
        ]);
      await eventually(() => get('-n', 'shop', 'jar/plums'), 120);
      expect(get('-n', 'shop', 'deployment/larder').status.readyReplicas).toBe(1);

      setStatus({ state: 'Spoilt' });
      await eventually(() =>
        expect(readyOf('app-shop-resources')).toMatchObject({ status: 'False', reason: 'HealthCheckFailed' }),
      );
      expect(get('-n', 'shop', 'jobs').items).toEqual([]);

      setStatus({ state: 'Fresh', conditions: [{ type: 'Sealed', status: 'True' }] });
      kubectl(['-n', namespace, 'annotate', 'kustomization/app-shop-resources', 'reconcile.fluxcd.io/requestedAt=now']);
      await eventually(() => expect(readyOf('app-shop-resources-2').status).toBe('True'));
      expect(get('-n', 'shop', 'job/label').status.succeeded).toBe(1);

      kubectl(['-n', namespace, 'delete', 'kustomization/shop', '--wait=false']);
      await eventually(() => expect(get('-n', namespace, 'kustomizations').items).toEqual([]));
      await eventually(() => expect(get('-n', 'shop', 'deployments,jobs,jars').items).toEqual([]));
      expect(get('-n', 'shop', 'pvc').items.filter((claim) => !claim.metadata.deletionTimestamp)).toHaveLength(2);
    }, 400_000);
  },
  ['OPSYNTH_TEST_GITOPS_CRDS', 'OPSYNTH_TEST_FLUX'],
);
