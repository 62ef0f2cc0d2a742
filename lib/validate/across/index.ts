import type { KubernetesObject } from '../../kubernetes/object';
import type { Reporter } from '../report';
import { checkAccounts } from './accounts';
import { checkBackends } from './backends';
import { checkDuplicates } from './duplicates';
import { Inventory } from './inventory';
import { checkPodSecurity } from './pod-security';
import { checkSelectors } from './selectors';
import { checkSizes } from './size';

/** Warnings about objects that the server accepts one by one, but that do not fit together. */
export function checkAcrossObjects(
  objects: readonly KubernetesObject[],
  reporterFor: (index: number) => Reporter,
): void {
  const inventory = new Inventory(objects, reporterFor);
  checkDuplicates(inventory);
  checkSelectors(inventory);
  checkBackends(inventory);
  checkAccounts(inventory);
  checkPodSecurity(inventory);
  checkSizes(inventory);
}
