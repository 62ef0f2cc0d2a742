import type { KubernetesObject } from '../../kubernetes/object';
import { reference } from '../api/api';

/** One object of the inventory. */
export interface Entry {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
  /** The start of its UID. There is none between recording an object and seeing it made. */
  readonly uid?: string;
  /** `namespace/name` of its closest bundle. */
  readonly bundle?: string;
  /** Manifest's `keep: true` and `prune: false`. */
  readonly policy?: 'keep' | 'no-prune';
  /** It is ours by its UID alone. */
  readonly unmarked?: true;
  /** The revision that made it; 0 if it was there before it joined. */
  readonly since: number;
  /** Tells apart the programs that have deployed under the app's name. The first is 0, which is left out. */
  readonly lineage?: number;
}

/** A runner that was killed leaves `running`. */
export type Outcome = 'running' | 'deployed' | 'failed' | 'interrupted';

export interface Revision {
  /** From 1. */
  readonly number: number;
  readonly startedAt: string;
  readonly outcome: Outcome;
  readonly summary: string;
  /** The run that made it, as its Lease has it. */
  readonly subject: string;
  readonly plan: string;
  readonly rollbackTo?: number;
  /** Of its contents. */
  readonly digest: string;
  /** How many ConfigMaps hold its contents. */
  readonly parts: number;
}

/** What one app has in a cluster, and how it came to be. */
export interface ReleaseRecord {
  /** What its objects are marked with: the `namespace/name` that the app had at first. */
  readonly id: string;
  readonly name: string;
  readonly namespace: string;
  /** In the order in which they are applied. */
  readonly inventory: readonly Entry[];
  /** Oldest first. */
  readonly revisions: readonly Revision[];
  readonly keptRevisions?: number;
}

/** Enough to tell an object from its successor. Whole UIDs would be most of the record. */
export function shortUid({ metadata }: KubernetesObject): string | undefined {
  return metadata?.uid?.slice(0, 8);
}

export function referenceOf({ apiVersion, kind, namespace, name }: Entry): KubernetesObject {
  return reference(apiVersion, kind, namespace, name);
}
