import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { documentsIn, synthProject } from '../output/gitops/larder';
import { apply, describeOnCluster, eventually, get, kubectl, testKubeconfig, tryKubectl } from '../support/kubectl';
import { setting } from '../support/settings';
import { temporaryFolder } from '../support/temporary';

const namespace = 'gitops-test';

function installCrds() {
  kubectl(['apply', '--server-side', '-f', setting('OPSYNTH_TEST_GITOPS_CRDS')]);
  kubectl(['wait', '--for=condition=Established', '-f', setting('OPSYNTH_TEST_GITOPS_CRDS')]);
  apply([{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }]);
}

/** Serves a repository on loopback through Git's own CGI program. */
async function serveGit(root: string) {
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url, 'http://localhost');
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
    };
    const git = spawn('git', ['http-backend'], { env });
    const chunks: Buffer[] = [];
    request.pipe(git.stdin);
    git.stdout.on('data', (chunk) => chunks.push(chunk));
    git.on('close', () => {
      const reply = Buffer.concat(chunks);
      const end = reply.indexOf('\r\n\r\n');
      response
        .writeHead(
          200,
          reply
            .subarray(0, end)
            .toString()
            .split('\r\n')
            .flatMap((line) => line.split(': ')),
        )
        .end(reply.subarray(end + 4));
    });
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return server;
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
  "Flux's controllers",
  () => {
    let controllers: ChildProcess[] = [];
    let git: Server;

    afterAll(() => {
      tryKubectl(['-n', namespace, 'delete', 'kustomizations,gitrepositories', '--all', '--timeout=30s']);
      controllers.forEach((controller) => controller.kill('SIGKILL'));
      git?.close();
      tryKubectl(['delete', '--wait=false', 'crd/jars.larder.example.com', 'namespace/shop', `namespace/${namespace}`]);
    });

    test('apply the steps in order, wait for declared health, and prune no data', async () => {
      installCrds();
      const sourceRef = { kind: 'GitRepository', name: 'shop' };
      const root = synthProject({ name: 'app', flux: { namespace, sourceRef } });
      const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
      for (const args of [
        ['init', '-qb', 'main'],
        ['add', '.'],
        [...identity, 'commit', '-qm', 'test'],
      ])
        execFileSync('git', args, { cwd: root });
      git = await serveGit(root);

      const start = (program: string, ...flags: string[]) =>
        spawn(
          setting(program),
          ['--metrics-addr=0', '--health-addr=0', '--watch-all-namespaces=false', '--requeue-dependency=1s', ...flags],
          {
            env: { KUBECONFIG: testKubeconfig(), RUNTIME_NAMESPACE: namespace },
            stdio: 'ignore',
          },
        );
      const storage = '127.0.0.1:19090';
      controllers = [
        start(
          'OPSYNTH_TEST_FLUX_SOURCE_CONTROLLER',
          `--storage-path=${temporaryFolder()}`,
          `--storage-addr=${storage}`,
          `--storage-adv-addr=${storage}`,
        ),
        start('OPSYNTH_TEST_FLUX_KUSTOMIZE_CONTROLLER'),
      ];
      const metadata = { name: 'shop', namespace };
      const url = `http://127.0.0.1:${(git.address() as AddressInfo).port}/.git`;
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
  ['OPSYNTH_TEST_GITOPS_CRDS', 'OPSYNTH_TEST_FLUX_SOURCE_CONTROLLER', 'OPSYNTH_TEST_FLUX_KUSTOMIZE_CONTROLLER'],
);
