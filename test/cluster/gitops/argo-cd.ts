import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { secretsIn } from '../../support/objects';
import { eventually } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { outdir } from './repository';
import { freePort, Tool } from './tool';

export const argoCdSettings = ['OPSYNTH_TEST_GITOPS_CRDS', 'OPSYNTH_TEST_ARGOCD', 'OPSYNTH_TEST_VALKEY'];

interface Options {
  /** Keys of argocd-cm. */
  config?: Record<string, string>;
  /** For the application controller. */
  flags?: string[];
}

// As in Argo CD's own manifests, which leave out the kinds that change all the time.
const exclusions = [{ apiGroups: ['*'], kinds: ['Event', 'Endpoints', 'EndpointSlice', 'Lease'] }];

/** The application controller and the repo server, with a Valkey as their cache. */
export class ArgoCd extends Tool {
  /** Whether each commit's argocd-cm-patch.yaml is applied. */
  isPatched = true;

  constructor(
    name: string,
    private readonly options: Options = {},
  ) {
    super(name);
  }

  protected get props() {
    return { argoCd: { repoUrl: this.repository.url, namespace: this.name, automated: true } };
  }

  protected async startControllers() {
    const { config, flags = [] } = this.options;
    const [cache, repoServer] = [await freePort(), await freePort()];
    const labels = { 'app.kubernetes.io/part-of': 'argocd' };
    const data = { 'resource.exclusions': JSON.stringify(exclusions), ...config };
    const anywhere = {
      sourceRepos: [this.repository.url],
      destinations: [{ name: 'in-cluster', namespace: '*' }],
      clusterResourceWhitelist: [{ group: '*', kind: '*' }],
    };
    await this.home.applyObjects([
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'argocd-cm', labels }, data },
      ...secretsIn(this.name, { 'argocd-secret': { 'server.secretkey': 'unused' } }),
      { apiVersion: 'argoproj.io/v1alpha1', kind: 'AppProject', metadata: { name: 'default' }, spec: anywhere },
    ]);
    const valkey = join(setting('OPSYNTH_TEST_VALKEY'), 'valkey-server');
    this.run('cache', valkey, ['--bind', '127.0.0.1', '--port', String(cache), '--save', '']);
    const run = (part: string, ...own: string[]) =>
      this.run(part, setting('OPSYNTH_TEST_ARGOCD'), [`--redis=127.0.0.1:${cache}`, '--metrics-port=0', ...own], {
        ARGOCD_BINARY_NAME: `argocd-${part}`,
        ARGOCD_FAKE_IN_CLUSTER: 'true',
        ARGOCD_GPG_ENABLED: 'false',
        ARGOCD_PLUGINSOCKFILEPATH: temporaryFolder(),
      });
    run('repo-server', '--address=127.0.0.1', '--metrics-address=127.0.0.1', `--port=${repoServer}`, '--disable-tls');
    run(
      'application-controller',
      `--namespace=${this.name}`,
      `--repo-server=127.0.0.1:${repoServer}`,
      '--repo-server-plaintext',
      '--persist-resource-health',
      ...flags,
    );
  }

  protected async notify() {
    const fileOf = (name: string) => join(this.repository.root, `${outdir}-argocd`, name);
    const patch = fileOf('argocd-cm-patch.yaml');
    if (this.isPatched && existsSync(patch)) {
      await this.home.kubectl(['patch', 'configmap', 'argocd-cm', '--patch-file', patch]);
    }
    await this.home.kubectl(['apply', '--server-side', '-f', fileOf('application.yaml')]);
    await this.refresh('normal');
  }

  async status() {
    return (await this.get('application', this.name)).status ?? {};
  }

  async checkDelivered() {
    const { sync, health, operationState, conditions, resources = [] } = await this.status();
    const behind = resources.filter((each) => each.status === 'OutOfSync' || each.health?.status === 'Progressing');
    // A commit that only catches up with the cluster needs no sync, so the failure of an earlier one stays on record.
    const { phase, syncResult } = operationState ?? {};
    const isPast = phase === 'Failed' && syncResult?.revision !== this.repository.head;
    const seen = [sync?.revision, sync?.status, health?.status, isPast ? 'Succeeded' : phase];
    const wanted = [this.repository.head, 'Synced', 'Healthy', 'Succeeded'];
    assert.deepEqual(seen, wanted, JSON.stringify({ seen, message: operationState?.message, conditions, behind }));
  }

  async compareAgain() {
    await this.refresh('hard');
    await eventually(async () => {
      const { annotations = {} } = (await this.get('application', this.name)).metadata;
      assert.equal(annotations['argocd.argoproj.io/refresh'], undefined);
    });
  }

  protected forget() {
    return this.home.kubectl(['delete', 'applications', '--all']);
  }

  private refresh(kind: string) {
    return this.home.kubectl([
      'annotate',
      '--overwrite',
      'application',
      this.name,
      `argocd.argoproj.io/refresh=${kind}`,
    ]);
  }
}
