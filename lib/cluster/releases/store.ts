import { gunzipSync, gzipSync } from 'node:zlib';
import { equalJson } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import type { ConfigMap } from '../../kubernetes/types';
import { checkPlanFile } from '../../output/plan-file-check';
import { reference } from '../api/api';
import { ignoring } from '../api/api-error';
import { refuseOtherFormat, stateName, type StateStore, whereIs } from '../plans/state';
import { type Contents, digestOf } from './contents';
import type { ReleaseRecord, Revision } from './record';

/**
 * Both are ConfigMaps in the state namespace, with their `format` in `data`, gzipped JSON in `binaryData`, and their
 * key here as the value of `releaseLabel`. A record is one app's inventory and list of revisions. A revision is its
 * plan file and objects, cut into as many ConfigMaps as it needs.
 */
const formats = { record: 'opsynth-release 1', revision: 'opsynth-revision 1' };
const releaseLabel = 'opsynth.dev/release';
const dataKey = 'data.json.gz';
// A ConfigMap holds 1 MiB.
const maxPartBytes = 1000 * 1024;
const maxUnpackedBytes = 500 * 1024 * 1024;

type Stored = keyof typeof formats;

/** Undefined if the data is damaged. */
function unpack(maps: readonly ConfigMap[], type: Stored): unknown {
  for (const map of maps) refuseOtherFormat(map, formats[type]);
  try {
    const bytes = Buffer.concat(maps.map(({ binaryData }) => Buffer.from(binaryData?.[dataKey] ?? '', 'base64')));
    return JSON.parse(gunzipSync(bytes, { maxOutputLength: maxUnpackedBytes }).toString());
  } catch {
    return undefined;
  }
}

export function parseRecord(map: ConfigMap): ReleaseRecord {
  const record = unpack([map], 'record') as ReleaseRecord | undefined;
  if (record?.id && Array.isArray(record.inventory) && Array.isArray(record.revisions)) return record;
  throw new Error(`the inventory in ${whereIs(map)} is damaged; delete it, and the next deploy starts a new one`);
}

/** Undefined unless the parts are whole, and are those of this revision. */
export function parseContents(maps: readonly ConfigMap[], { digest }: Revision): Contents | undefined {
  const contents = unpack(maps, 'revision') as Contents | undefined;
  const isWhole = Array.isArray(contents?.objects) && checkPlanFile(contents.planFile).length === 0;
  return contents && isWhole && digestOf(contents) === digest ? contents : undefined;
}

export function packContents(contents: Contents): Buffer[] {
  const bytes = gzipSync(JSON.stringify(contents));
  return Array.from({ length: Math.ceil(bytes.length / maxPartBytes) }, (_, index) =>
    bytes.subarray(index * maxPartBytes, (index + 1) * maxPartBytes),
  );
}

function recordName(id: string): string {
  return stateName('release', id);
}

export function recordMapOf({ namespace }: StateStore, id: string): KubernetesObject {
  return reference('v1', 'ConfigMap', namespace, recordName(id));
}

/** The apps' records and their revisions' contents, as ConfigMaps beside the state of their plans. */
export class ReleaseStore {
  constructor(private readonly state: StateStore) {}

  /** Only the record of `id` must be readable: other apps may be run by a later version. */
  async readAll(id: string): Promise<ReleaseRecord[]> {
    const { api, namespace } = this.state;
    const labelSelector = `${releaseLabel}=record`;
    const maps = await this.state.explained(
      api.list<ConfigMap>(reference('v1', 'ConfigMap', namespace), { labelSelector }),
    );
    return maps.flatMap((map) => {
      try {
        return parseRecord(map);
      } catch (error) {
        if (map.metadata?.name === recordName(id)) throw error;
        return [];
      }
    });
  }

  /** Runners of different bundles share the record, so `change` is repeated until nobody has come in between. */
  async update(known: ReleaseRecord, change: (record: ReleaseRecord) => ReleaseRecord): Promise<ReleaseRecord> {
    const { api } = this.state;
    const target = recordMapOf(this.state, known.id);
    for (;;) {
      const map = await this.state.explained(api.get<ConfigMap>(target));
      const before = map ? parseRecord(map) : { ...known, inventory: [], revisions: [] };
      const record = change(before);
      if (equalJson(before, record)) return record;
      const { resourceVersion } = map?.metadata ?? {};
      const next = this.#filled(target, 'record', gzipSync(JSON.stringify(record)));
      const write: Promise<unknown> =
        record.inventory.length + record.revisions.length === 0
          ? api.delete(target, { preconditions: { resourceVersion } })
          : map
            ? api.mergePatch(target, { ...next, metadata: { resourceVersion } })
            : api.create(next);
      if (await this.state.explained(write.then(() => true, ignoring(409)))) return record;
    }
  }

  async writeContents(id: string, revision: Revision, parts: readonly Buffer[]): Promise<void> {
    for (const [index, map] of this.#partsOf(id, revision).entries()) {
      const filled = this.#filled(map, 'revision', parts[index] as Buffer);
      await this.state.explained(this.state.api.apply(filled, { force: true }));
    }
  }

  /** Undefined if they are gone or damaged, or their runner was killed before it had stored them. */
  async readContents(id: string, revision: Revision): Promise<Contents | undefined> {
    const read = this.#partsOf(id, revision).map((map) => this.state.explained(this.state.api.get<ConfigMap>(map)));
    const maps = await Promise.all(read);
    return maps.every((map) => map !== undefined) ? parseContents(maps, revision) : undefined;
  }

  async removeContents(id: string, revision: Revision): Promise<void> {
    await Promise.all(this.#partsOf(id, revision).map((map) => this.state.explained(this.state.api.delete(map))));
  }

  #partsOf(id: string, { number, parts }: Revision): KubernetesObject[] {
    return Array.from({ length: parts }, (_, index) =>
      reference('v1', 'ConfigMap', this.state.namespace, `${recordName(id)}.${number}.${index + 1}`),
    );
  }

  #filled(map: KubernetesObject, type: Stored, bytes: Buffer): KubernetesObject {
    const labels = { [releaseLabel]: type, 'app.kubernetes.io/managed-by': 'opsynth' };
    return {
      ...map,
      metadata: { ...map.metadata, labels },
      data: { format: formats[type] },
      binaryData: { [dataKey]: bytes.toString('base64') },
    };
  }
}
