import { isRecord } from '../../kubernetes/json';
import { dnsSubdomain } from '../../kubernetes/names';
import { type Check, named, or } from '../../props/checks';

/** A name, or a resource that has one. */
export const secretName: Check = (path, value) =>
  named(dnsSubdomain)(path, isRecord(value) ? (value.name ?? '') : value);

export const storageClassName = or('', named(dnsSubdomain));
