import { scopesOf } from '../plan/program';
import { declarationsOf } from './declarations';
import type { Tree } from './read-tree';

/** Whether the construct of this id, or one above it, has silenced the rule. */
export function isSuppressedIn({ constructs }: Tree, id: string, rule: string): boolean {
  return scopesOf(id).some((scope) => declarationsOf(constructs.get(scope)).suppressed?.includes(rule));
}
