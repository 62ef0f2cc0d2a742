import type { Lease } from '../../../kubernetes/types';
import { inRange } from '../expect';
import type { Field } from '../field';

export function checkLease(lease: Field<Lease>): void {
  inRange(lease.get('spec').get('leaseDurationSeconds'), 1);
  inRange(lease.get('spec').get('leaseTransitions'), 0);
}
