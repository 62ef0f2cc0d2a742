import assert from 'node:assert/strict';
import type { FluxOptions } from '../../../lib';
import { eventually } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { outdir } from './repository';
import { freePort, Tool } from './tool';

export const fluxSettings = ['OPSYNTH_TEST_GITOPS_CRDS', 'OPSYNTH_TEST_FLUX', 'OPSYNTH_TEST_FLUX_SOURCE'];

const sourceRef = { kind: 'GitRepository', name: 'project' } as const;

interface Options {
  flux?: FluxOptions;
  /** For kustomize-controller. */
  flags?: string[];
  /** Changes to the Kustomization that points at the folder. */
  root?: object;
}

/** source-controller and kustomize-controller. */
export class Flux extends Tool {
  constructor(
    name: string,
    private readonly options: Options = {},
  ) {
    super(name);
  }

  protected get props() {
    return { flux: { namespace: this.name, sourceRef, ...this.options.flux } };
  }

  protected async startControllers() {
    const address = `127.0.0.1:${await freePort()}`;
    const storage = [`--storage-addr=${address}`, `--storage-adv-addr=${address}`];
    const common = ['--metrics-addr=0', '--health-addr=0', '--watch-all-namespaces=false', '--requeue-dependency=3s'];
    const run = (title: string, program: string, flags: string[]) =>
      this.run(title, setting(program), [...common, ...flags], { RUNTIME_NAMESPACE: this.name });
    run('source', 'OPSYNTH_TEST_FLUX_SOURCE', [...storage, `--storage-path=${temporaryFolder()}`]);
    run('kustomize', 'OPSYNTH_TEST_FLUX', this.options.flags ?? []);
  }

  protected async notify() {
    const metadata = { name: sourceRef.name };
    await this.home.applyObjects([
      {
        apiVersion: 'source.toolkit.fluxcd.io/v1',
        kind: 'GitRepository',
        metadata,
        spec: { url: this.repository.url, ref: { branch: 'main' }, interval: '1m' },
      },
      {
        apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
        kind: 'Kustomization',
        metadata,
        spec: { sourceRef, path: `./${outdir}-flux`, interval: '10m', prune: true, ...this.options.root },
      },
    ]);
    await this.request('gitrepositories');
  }

  /** The Ready condition of a step's Kustomization. */
  async readyOf(step: string) {
    const { status } = await this.get('kustomization', `${this.name}-${step}`);
    return status.conditions.find(({ type }) => type === 'Ready');
  }

  async checkDelivered() {
    const { items } = await this.get('kustomizations');
    const behind = items.flatMap(({ metadata, status }) => {
      const ready = status?.conditions?.find(({ type }) => type === 'Ready');
      const isDone = ready?.status === 'True' && status.lastAppliedRevision.endsWith(this.repository.head);
      return isDone ? [] : [`${metadata.name}: ${ready?.message}`];
    });
    assert.deepEqual(behind, [], behind.join('\n'));
  }

  async compareAgain() {
    const time = await this.request('kustomizations');
    await eventually(async () => {
      for (const { status } of (await this.get('kustomizations')).items) {
        assert.equal(status.lastHandledReconcileAt, time);
      }
    });
  }

  /** The controllers must still run, to take their finalizers off. */
  forget() {
    return this.home.kubectl(['delete', 'kustomizations,gitrepositories', '--all', '--timeout=200s']);
  }

  private async request(kind: string) {
    const time = new Date().toISOString();
    // Flux takes off whatever kubectl has set under its own name.
    const flags = ['--overwrite', '--all', '--field-manager=flux-client-side-apply'];
    await this.home.kubectl(['annotate', ...flags, kind, `reconcile.fluxcd.io/requestedAt=${time}`]);
    return time;
  }
}
