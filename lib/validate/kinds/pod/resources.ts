import { own } from '../../../kubernetes/json';
import { dnsLabel } from '../../../kubernetes/names';
import { nanosPerUnit, parseQuantity } from '../../../kubernetes/quantity';
import type { Container, PodSpec, Quantity, ResourceRequirements } from '../../../kubernetes/types';
import { forbidden, matches, required } from '../expect';
import type { Field } from '../field';
import { gated } from '../gates';
import {
  amountOf,
  canOvercommit,
  checkAmount,
  checkResourceName,
  containerResources,
  isHugePages,
  type ResourceList,
} from '../resources';
import { checkReference } from '../references';

type Entry = Field<Quantity> & { readonly key: string };

function checkEntry(entry: Entry): bigint {
  const name = entry.key;
  checkResourceName(entry, name, containerResources);
  if (name.startsWith('requests.') && !canOvercommit(name)) {
    entry.refuse('invalid-resources', "only a quota's resources start with 'requests.'", 'remove that prefix');
  }
  const amount = checkAmount(entry, name);
  if (isHugePages(name)) {
    const page = parseQuantity(name.slice('hugepages-'.length)) ?? 0n;
    const bytes = ((amount + nanosPerUnit - 1n) / nanosPerUnit) * nanosPerUnit;
    if (page <= 0n || page % nanosPerUnit !== 0n || bytes % page !== 0n) {
      entry.refuse('invalid-resources', 'not a whole number of pages', 'use a multiple of the page size in the name');
    }
  }
  return amount;
}

function checkHugePagesHaveCompany(field: Field, names: readonly string[]): void {
  if (names.some(isHugePages) && !names.includes('cpu') && !names.includes('memory')) {
    field.refuse('invalid-resources', 'huge pages cannot be the only resource', 'add cpu or memory');
  }
}

/** Limits without requests, as in a pod's overhead. */
export function checkResourceList(list: Field<ResourceList>): void {
  list.entries().forEach(checkEntry);
  checkHugePagesHaveCompany(list, Object.keys(list.value ?? {}));
}

export function checkRequirements(resources: Field<ResourceRequirements>): void {
  const limits = new Map(
    resources
      .get('limits')
      .entries()
      .map((limit) => [limit.key, checkEntry(limit)]),
  );
  const names = [...limits.keys()];
  for (const request of resources.get('requests').entries()) {
    const name = request.key;
    const amount = checkEntry(request);
    const limit = limits.get(name);
    names.push(name);
    if (!canOvercommit(name) && amount !== limit) {
      request.refuse('invalid-resources', `${name} needs a limit equal to its request`, 'set both to the same amount');
    } else if (limit !== undefined && amount > limit) {
      const message = `more than the limit of ${own(resources.value?.limits, name)}`;
      request.refuse('invalid-resources', message, 'lower the request or raise the limit');
    }
  }
  checkHugePagesHaveCompany(resources, names);
}

export function checkResourceClaims(resources: Field<ResourceRequirements>, podClaims: ReadonlySet<string>): void {
  if (!resources.value?.claims?.length || !gated(resources.get('claims'), 'DynamicResourceAllocation').value) return;
  for (const claim of resources.items('claims')) {
    checkReference(required(claim.get('name')), podClaims, 'entry of resourceClaims');
    matches(claim.filled('request'), dnsLabel);
  }
}

/** The most that a pod's containers need at one time: sidecars keep running, and other init containers take turns. */
function peakOf(spec: PodSpec, amountFor: (container: Container) => bigint): bigint {
  let running = 0n;
  let peak = 0n;
  for (const container of spec.initContainers ?? []) {
    const total = running + amountFor(container);
    if (container.restartPolicy === 'Always') running = total;
    if (total > peak) peak = total;
  }
  for (const container of spec.containers ?? []) running += amountFor(container);
  return running > peak ? running : peak;
}

function amountIn({ resources }: Container, side: 'requests' | 'limits', name: string): bigint | undefined {
  return amountOf(own(resources?.[side], name));
}

function checkCovers(entry: Entry, needed: bigint, what: string): boolean {
  if (needed <= (amountOf(entry.value) ?? 0n)) return true;
  entry.refuse('invalid-resources', `less than the containers' ${what} together`, 'raise it, or lower theirs');
  return false;
}

/** `spec.resources`, which all containers share. `asPod` is the same spec, for what fails only in a Pod. */
export function checkPodResources(spec: Field<PodSpec>, asPod: Field<PodSpec>): void {
  const resources = gated(spec.get('resources'), 'PodLevelResources');
  const pod = spec.value;
  if (!resources.value || !pod) return;
  if (pod.os?.name === 'windows') return forbidden(resources, 'in a Windows pod');
  forbidden(resources.get('claims'), 'for the pod as a whole', 'move it to a container');
  checkRequirements(resources);
  const limits = resources.get('limits').entries();
  const requests = resources.get('requests').entries();
  for (const entry of [...limits, ...requests]) {
    if (entry.key === 'cpu' || entry.key === 'memory' || isHugePages(entry.key)) continue;
    entry.refuse('invalid-resources', 'a pod as a whole has only cpu, memory and huge pages', 'move it to a container');
  }
  const covered = new Set<string>();
  for (const request of requests) {
    const needed = peakOf(pod, (container) => amountIn(container, 'requests', request.key) ?? 0n);
    if (checkCovers(request, needed, 'requests')) covered.add(request.key);
  }
  for (const limit of limits) {
    const name = limit.key;
    if (isHugePages(name))
      checkCovers(
        limit,
        peakOf(pod, (container) => amountIn(container, 'limits', name) ?? 0n),
        'limits',
      );
    for (const container of spec.items('containers')) {
      const ownLimit = container.get('resources').get('limits').get(name);
      if ((amountOf(ownLimit.value) ?? 0n) <= (amountOf(limit.value) ?? 0n)) continue;
      ownLimit.refuse(
        'invalid-resources',
        `more than the pod's limit of ${limit.value}`,
        "lower it, or raise the pod's",
      );
    }
  }
  // In a Pod, a container's limit stands in for its missing request, and the containers' sum for the pod's.
  const inPod = asPod.get('resources');
  const bounds = [
    ...inPod
      .get('requests')
      .entries()
      .filter(({ key }) => covered.has(key)),
    ...inPod
      .get('limits')
      .entries()
      .filter(({ key }) => own(pod.resources?.requests, key) === undefined),
  ];
  for (const bound of bounds) {
    const needed = peakOf(
      pod,
      (each) => amountIn(each, 'requests', bound.key) ?? amountIn(each, 'limits', bound.key) ?? 0n,
    );
    checkCovers(bound, needed, 'requests, which default to their limits,');
  }
}
