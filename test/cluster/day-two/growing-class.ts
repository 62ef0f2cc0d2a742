import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporaryFolder } from '../../support/temporary';
import type { RunningStore } from '../running-store';

/** The local cluster has no driver that can expand a volume. This class has volumes of its own, and plays the resizer. */
export class GrowingClass {
  readonly name: string;

  constructor(private readonly store: RunningStore) {
    this.name = store.namespace;
  }

  async create(count: number) {
    const { name } = this;
    const [folder, labels] = [temporaryFolder(), { 'test/class': name }];
    const onNode = { matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'Exists' }] };
    const volumes = Array.from({ length: count }, (_, index) => {
      const path = join(folder, String(index));
      mkdirSync(path);
      chmodSync(path, 0o777);
      const spec = {
        capacity: { storage: '1Gi' },
        accessModes: ['ReadWriteOnce'],
        storageClassName: name,
        local: { path },
        nodeAffinity: { required: { nodeSelectorTerms: [onNode] } },
      };
      return { apiVersion: 'v1', kind: 'PersistentVolume', metadata: { name: `${name}-${index}`, labels }, spec };
    });
    const storageClass = { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', metadata: { name, labels } };
    await this.store.applyObjects([{ ...storageClass, provisioner: 'kubernetes.io/no-provisioner' }, ...volumes]);
  }

  allowExpansion(allowVolumeExpansion = true) {
    return this.store.kubectl(['patch', 'storageclass', this.name, '-p', JSON.stringify({ allowVolumeExpansion })]);
  }

  remove() {
    return this.store.kubectl(['delete', 'storageclass,pv', `--selector=test/class=${this.name}`, '--wait=false']);
  }

  async claims() {
    const { items } = JSON.parse(await this.store.kubectl(['get', 'pvc', '-o', 'json']));
    return items
      .filter(({ spec }) => spec.storageClassName === this.name)
      .map(({ metadata, spec, status }) => ({
        name: metadata.name,
        wanted: spec.resources.requests.storage,
        size: status.capacity?.storage,
      }));
  }

  /** Gives each claim what it asks for, until the work ends. */
  async resizing<T>(work: Promise<T>) {
    const hasEnded = work.then(
      () => true,
      () => true,
    );
    while (!(await Promise.race([hasEnded, sleep(2000, false)]))) {
      for (const { name, wanted, size } of await this.claims()) {
        const patch = JSON.stringify({ status: { capacity: { storage: wanted } } });
        if (wanted !== size) await this.store.kubectl(['patch', 'pvc', name, '--subresource=status', '-p', patch]);
      }
    }
    return work;
  }
}
