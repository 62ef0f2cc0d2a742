import { checkAccounts } from './accounts';
import { checkAutoscalers } from './autoscalers';
import { checkBackends } from './backends';
import { checkBudgets } from './budgets';
import { checkClaims } from './claims';
import { checkDuplicates, checkNodePorts } from './duplicates';
import { Inventory, type Subject } from './inventory';
import { checkKeys, checkSecretTypes } from './keys';
import { checkMonitors } from './monitors';
import { checkNamespaceLimits } from './namespace-limits';
import { checkNearMisses, type Matches, matchReferences } from './near-misses';
import { PodIndex } from './pod-index';
import { checkPodSecurity } from './pod-security';
import { referencesIn } from './references';
import { checkRoleRules } from './role-rules';
import { checkSelectors } from './selectors';
import { checkSizes } from './size';

function checkReferences(inventory: Inventory): void {
  const matches: Matches = { used: new Set(), missing: [] };
  for (const references of referencesIn(inventory)) {
    matchReferences(inventory, references, matches);
    checkBackends(inventory, references);
    checkKeys(inventory, references);
    checkSecretTypes(inventory, references);
  }
  checkNearMisses(inventory, matches);
}

/** Warnings about objects that the server accepts one by one, but that do not fit together. */
export function checkAcrossObjects(subjects: readonly Subject[]): void {
  const inventory = new Inventory(subjects);
  const pods = new PodIndex(inventory);
  checkDuplicates(inventory);
  checkNodePorts(inventory);
  checkSelectors(inventory, pods);
  checkReferences(inventory);
  checkMonitors(inventory);
  checkAccounts(inventory);
  checkRoleRules(inventory);
  checkAutoscalers(inventory);
  checkBudgets(inventory, pods);
  checkClaims(inventory);
  checkNamespaceLimits(inventory);
  checkPodSecurity(inventory);
  checkSizes(inventory);
}
