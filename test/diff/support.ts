import { compareObjects } from '../../lib/diff/compare';
import { jarCrd } from './updates';

export const compare = (before, after) => compareObjects(before, after, { kubernetesVersion: '1.34', crds: [jarCrd] });

export const dangersOf = (before, after) =>
  compare(before, after).flatMap(({ dangers }) => dangers.map(({ kind, message }) => `${kind}: ${message}`));

/** For `toEqual`: texts that start so. */
export const startingWith = (...starts: string[]) =>
  starts.map((start) => expect.stringMatching(`^${start.replace(/[.[\]]/g, '\\$&')}`));
