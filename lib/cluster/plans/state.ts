import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { KubernetesObject } from '../../kubernetes/object';
import type { ConfigMap } from '../../kubernetes/types';
import { type Api, reference } from '../api/api';
import { hasCode } from '../api/api-error';
import type { Change, Settings } from './changes';
import type { RunValues } from './run-values';
import type { StatusNode } from './tree';

/**
 * The state is one ConfigMap for the latest run of each plan, and one for the deployed version and parameters of each
 * bundle. Each has `stateLabel`, this `format`, and its record in `state.json`, or in `state.json.gz` past 256 KiB.
 * Deleting one makes the runner forget it.
 */
const stateFormat = 'opsynth-state 1';
export const stateLabel = 'opsynth.dev/state';

/** Namespaces by name, with their UIDs. A record is void once one of them has been deleted. */
export type Anchors = Record<string, string>;

/** The latest run of one plan of one bundle, or of the app. */
export interface RunRecord {
  readonly type: 'run';
  readonly subject: string;
  readonly plan: string;
  readonly id: string;
  /** Of the tree and its objects. A run resumes only if this is the same. */
  readonly digest: string;
  readonly values: RunValues;
  readonly changes: Readonly<Record<string, Change>>;
  /** Short hashes of the bundles that it touches. */
  readonly touches: readonly string[];
  readonly namespaces: Anchors;
  /** Another plan has touched its bundles since, so it cannot resume. */
  readonly superseded?: boolean;
  readonly tree: StatusNode;
}

/** What a bundle was last deployed with. */
export interface BundleRecord extends Settings {
  readonly type: 'bundle';
  readonly subject: string;
  readonly namespaces: Anchors;
}

export type StateRecord = RunRecord | BundleRecord;

export function shortHash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 10);
}

/** A name that people can read and that no other subject has. */
export function stateName(...parts: string[]): string {
  const slug = parts
    .join('-')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 43)
    .replace(/^-|-$/g, '');
  return `opsynth-${slug}-${shortHash(JSON.stringify(parts))}`;
}

function nameOf(record: StateRecord): string {
  return record.type === 'run' ? stateName(record.subject, record.plan) : stateName(record.subject);
}

function approvalKey(run: RunRecord, path: string): string {
  return `approved-${shortHash(`${run.id} ${path}`)}`;
}

// A ConfigMap holds 1 MiB.
const maxPlainBytes = 256 * 1024;

export const whereIs = ({ metadata }: ConfigMap): string => `ConfigMap ${metadata?.namespace}/${metadata?.name}`;

export function refuseOtherFormat(map: ConfigMap, format: string): void {
  if (map.data?.format === format) return;
  throw new Error(
    `${whereIs(map)} holds state of the format '${map.data?.format}', and this version reads '${format}'; upgrade opsynth`,
  );
}

function parse(map: ConfigMap): StateRecord {
  const { data, binaryData } = map;
  refuseOtherFormat(map, stateFormat);
  try {
    const text =
      data?.['state.json'] ?? gunzipSync(Buffer.from(binaryData?.['state.json.gz'] ?? '', 'base64')).toString();
    const record = JSON.parse(text) as StateRecord;
    if (record.subject && record.namespaces && (record.type === 'run' ? record.tree.state : record.parameters))
      return record;
  } catch {
    // Reported below.
  }
  throw new Error(`the state in ${whereIs(map)} is damaged; delete it, and the next run starts afresh`);
}

/** The records, as ConfigMaps in one namespace. Only the holder of the Lease writes them, apart from approvals. */
export class StateStore {
  constructor(
    readonly api: Api,
    readonly namespace: string,
  ) {}

  /** Those of the given bundles. Other apps' records are not even parsed, as they may be of another format. */
  async read(subjects: Iterable<string>): Promise<StateRecord[]> {
    const wanted = new Set([...subjects].map(shortHash));
    const maps = await this.explained(
      this.api.list<ConfigMap>(reference('v1', 'ConfigMap', this.namespace), { labelSelector: stateLabel }),
    );
    return maps.filter(({ metadata }) => wanted.has(metadata?.labels?.[stateLabel] ?? '')).map(parse);
  }

  async write(record: StateRecord): Promise<void> {
    const text = JSON.stringify(record);
    const content =
      Buffer.byteLength(text) > maxPlainBytes
        ? { data: { format: stateFormat }, binaryData: { 'state.json.gz': gzipSync(text).toString('base64') } }
        : { data: { format: stateFormat, 'state.json': text } };
    const labels = { [stateLabel]: shortHash(record.subject), 'app.kubernetes.io/managed-by': 'opsynth' };
    const map = this.#mapOf(record);
    await this.explained(
      this.api.apply({ ...map, metadata: { ...map.metadata, labels }, ...content }, { force: true }),
    );
  }

  remove(record: StateRecord): Promise<void> {
    return this.explained(this.api.delete(this.#mapOf(record)));
  }

  /** A key of its own, which the runner's writes leave alone. */
  approve(run: RunRecord, path: string): Promise<void> {
    return this.explained(this.api.mergePatch(this.#mapOf(run), { data: { [approvalKey(run, path)]: path } }));
  }

  /** Tells, for the path of a phase, whether it has been approved in this run. */
  async approvalsOf(run: RunRecord): Promise<(path: string) => boolean> {
    const map = await this.explained(this.api.get<ConfigMap>(this.#mapOf(run)));
    return (path) => map?.data?.[approvalKey(run, path)] !== undefined;
  }

  /** Says what to do about a refusal. */
  async explained<T>(request: Promise<T>): Promise<T> {
    try {
      return await request;
    } catch (error) {
      if (!hasCode(error, 403)) throw error;
      throw new Error(
        `${error.message}\nPlans keep their state in ConfigMaps and Leases of the namespace ${this.namespace}; get the right to use those, or pass --state-namespace`,
        { cause: error },
      );
    }
  }

  #mapOf(record: StateRecord): KubernetesObject {
    return reference('v1', 'ConfigMap', this.namespace, nameOf(record));
  }
}
