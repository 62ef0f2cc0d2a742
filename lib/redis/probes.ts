import type { FieldPath } from '../kubernetes/field-path';
import { isRecord, type JsonRecord } from '../kubernetes/json';
import { type Problem, under } from '../kubernetes/problem';
import type { Probe } from '../kubernetes/types';
import { mendedMerge } from '../pod/mended-merge';
import { checkProbe, type ProbeInput, toProbe } from '../pod/probes';
import { objectOf, or, passedOn, refused } from '../props/checks';
import { Probes, type StoreReadinessOptions } from '../store/probes';
import { checkStoreProbe, type ConditionRefusals } from '../store/store-check';
import type { Draft } from './draft';

const kinds = ['readiness', 'liveness'] as const;

/** The two probes of a main container, under the spec's names. */
export type ProbePair = { readonly readinessProbe: Probe; readonly livenessProbe: Probe };

export interface ProbeTarget {
  readonly container: string;
  readonly port: unknown;
  readonly refusals: ConditionRefusals;
}

const checkSettings = objectOf({
  ...passedOn(kinds),
  startup: or(
    false,
    refused('the operator has no startup probe; remove it, since the default liveness check tolerates loading'),
  ),
});

const notInCluster = 'needs a server in cluster mode, so it would never pass';

/** For the kinds that run no cluster. */
export const clusterConditions = { clusterState: notInCluster, slots: notInCluster } as const;

export function defaultProbes(readiness?: StoreReadinessOptions): ProbePair {
  return { readinessProbe: Probes.storeReadiness(readiness), livenessProbe: Probes.storeLiveness() };
}

function checkMerged(probe: Probe, kind: (typeof kinds)[number], { container, refusals }: ProbeTarget): Problem[] {
  // The operator names no port of the main container.
  return [...checkProbe(probe, kind, { name: container }), ...checkStoreProbe(probe, kind, refusals)];
}

/** The probes with the settings at `path` merged in. */
export function mergeProbes(draft: Draft, path: FieldPath, base: ProbePair, target: ProbeTarget): ProbePair {
  const settings = draft.at(...path);
  draft.check(path, checkSettings);
  if (!isRecord(settings)) return base;
  const merged: JsonRecord = { ...base };
  for (const kind of kinds) {
    if (settings[kind] === undefined) continue;
    const ports = [{ containerPort: Number(target.port) }];
    const given = settings[kind] ? toProbe(settings[kind] as ProbeInput, { ports }) : null;
    const probe = mendedMerge('core.v1.Probe', base[`${kind}Probe`], given, [...path, kind], draft.problems);
    if (probe === undefined) {
      draft.refuse([...path, kind], 'the operator cannot turn a probe off; give another handler or other timings');
      continue;
    }
    const problems = checkMerged(probe, kind, target);
    draft.problems.push(...under([...path, kind], problems));
    // A faulty probe stays out of the spec, so that each mistake is reported once.
    if (problems.length === 0) merged[`${kind}Probe`] = probe;
  }
  return merged as ProbePair;
}
