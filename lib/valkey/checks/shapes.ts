import { isRecord } from '../../kubernetes/json';
import { dnsSubdomain } from '../../kubernetes/names';
import { nanosPerUnit, parseQuantity } from '../../kubernetes/quantity';
import { type Check, satisfying } from '../../props/checks';
import { checkName } from '../../props/value-checks';

/** A name, or a resource that has one. */
export const secretName: Check = (path, value) =>
  checkName(path, isRecord(value) ? (value.name ?? '') : value, dnsSubdomain);

export const volumeSize = satisfying(
  (value) => (parseQuantity(value) ?? 0n) >= 2n ** 20n * nanosPerUnit,
  "use a size of at least 1Mi, such as '1Gi'",
);

export const storageClassName: Check = (path, value) => (value === '' ? [] : checkName(path, value, dnsSubdomain));
