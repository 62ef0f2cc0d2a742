import { Valkey } from 'opsynth';
import { ApiError } from '../../lib/cluster/api/api-error';
import { LiveObjects } from '../../lib/cluster/api/read-live';
import { InventoryWriter } from '../../lib/cluster/releases/inventory-writer';
import { remake, whyNotRemade } from '../../lib/cluster/valkey/remake';
import { findServers } from '../../lib/cluster/valkey/status';
import { identityOf } from '../../lib/kubernetes/object';
import { readSynthesizedFolder } from '../../lib/output/synthesized-folder';
import { captureWarnings, newChart } from '../support/objects';
import { temporaryFolder } from '../support/temporary';

captureWarnings();

const managedFields = [{ manager: 'opsynth', operation: 'Apply' }];
const set = (name: string, metadata: object = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'StatefulSet',
  metadata: { name, uid: 'old', managedFields, ...metadata },
  spec: { selector: { matchLabels: { 'app.kubernetes.io/instance': name.replace(/-\d+$/, '') } } },
});

/** A server that has one StatefulSet, and answers its creation with this error. */
function serverWith(error?: ApiError) {
  const calls: unknown[] = [];
  let live: object | undefined = set('cache');
  const api = {
    manner: {},
    with: () => api,
    get: async () => live,
    delete: async () => void (calls.push('delete'), (live = undefined)),
    mergePatch: async (_: object, patch: object) => calls.push(patch),
    create: async () => {},
    async apply() {
      calls.push('apply');
      if (!error || error.code === 409) live = { metadata: { uid: 'new' }, status: { observedGeneration: 1 } };
      if (error) throw error;
      return live;
    },
  };
  return { api: api as never, calls };
}

describe('a StatefulSet that is made anew', () => {
  const allCalls = ['delete', 'apply', { metadata: { managedFields } }];

  test('comes back although the work in between fails', async () => {
    const { api, calls } = serverWith();
    await expect(remake(api, set('cache'), {}, () => Promise.reject(new Error('no pods')))).rejects.toThrow('no pods');
    expect(calls).toEqual(allCalls);
  });

  test('keeps its managers if another tool has made it first', async () => {
    const { api, calls } = serverWith(new ApiError('it exists', false, 409));
    await remake(api, set('cache'), {});
    expect(calls).toEqual(allCalls);
  });

  test('is reported as gone if the server refuses it', async () => {
    const { api } = serverWith(new ApiError('a webhook denies it', false, 400));
    await expect(remake(api, set('cache'), {})).rejects.toThrow(
      /cache was deleted and not made anew: a webhook denies it; .* deploy the store again/,
    );
  });

  test('is not recorded by its UID beforehand, so that it is still ours after a killed run', () => {
    function stored(size: string) {
      const outdir = temporaryFolder();
      const { app, chart } = newChart({ outdir });
      new Valkey(chart, 'cache', { auth: 'none', persistence: { size } });
      app.synth();
      const folder = readSynthesizedFolder(outdir);
      const [[key, { object }]] = [...folder.objects].filter(([, each]) => each.object.kind === 'StatefulSet');
      return { folder, key, object };
    }
    const { object: before } = stored('1Gi');
    const running = { ...before, metadata: { ...before.metadata, uid: 'abcdef01-2345' } };
    const survey = { live: new LiveObjects(new Map([[identityOf(running), running]])) };
    function recordedUid(size: string) {
      const { folder, key, object } = stored(size);
      const work = { apply: [key], delete: [], pipes: [], unpipes: [] };
      const tree = { work, children: [] };
      const run = { folder, tree, objectOf: () => object, catalog: { labelOf: () => 'cache' } };
      const writer = new InventoryWriter(run as never, survey as never, 'shop', false);
      return writer.atStart({ inventory: [], revisions: [] } as never).map(({ uid }) => uid);
    }
    expect(recordedUid('1Gi')).toEqual(['abcdef01']);
    expect(recordedUid('2Gi')).toEqual([undefined]);
  });

  test('must have no finalizer but that of an earlier attempt', async () => {
    const why = (finalizer: string) => whyNotRemade(serverWith().api, set('cache', { finalizers: [finalizer] }), {});
    expect(await why('example.com/hold')).toContain('would wait for example.com/hold');
    expect(await why('orphan')).toBeUndefined();
  });
});

describe('the servers of a store', () => {
  const pod = (name: string, metadata: object = {}) => ({ metadata: { name, ...metadata } });
  const find = (sets: object[], pods: object[]) =>
    findServers({ list: async ({ kind }) => (kind === 'Pod' ? pods : sets) } as never, {
      namespace: 'shop',
      name: 'cache',
    });

  test('are known by their selector, since Argo CD may overwrite their own label', async () => {
    const labels = { 'app.kubernetes.io/instance': 'shop' };
    const { sets } = await find([set('cache-0', { labels }), set('queue-0', { labels })], []);
    expect(sets.map(({ metadata }) => metadata.name)).toEqual(['cache-0']);
  });

  test('include pods that have lost their StatefulSet', async () => {
    const pods = [pod('cache-1-0'), pod('cache-10-0'), pod('cache-2-0', { deletionTimestamp: 'now' })];
    expect((await find([set('cache-1')], pods)).orphans).toMatch(/^no StatefulSet looks after cache-10-0; /);
    expect((await find([], [pod('cache-0')])).orphans).toContain('cache-0');
    expect((await find([set('cache')], [pod('cache-0')])).orphans).toBeUndefined();
  });

  test('are missing only if there is neither', () => expect(find([], [])).rejects.toThrow('has no Valkey named cache'));
});
