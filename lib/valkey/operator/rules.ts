import type { PolicyRule } from '../../kubernetes/types';
import { release } from './release';

const read = ['get', 'list', 'watch'];
const write = [...read, 'create', 'update'];
const own = [...write, 'delete'];
const apiGroups = [release.group];

/** What the operator calls in each namespace that it watches. The rest of what it makes goes with its owner. */
export const operatorRules: readonly PolicyRule[] = [
  { apiGroups, resources: ['valkeyclusters'], verbs: read },
  { apiGroups, resources: ['valkeynodes'], verbs: own },
  { apiGroups, resources: ['valkeyclusters/status', 'valkeynodes/status'], verbs: ['patch'] },
  // Some clusters, such as OpenShift, ask for this before an owner reference may block deletion.
  { apiGroups, resources: ['valkeyclusters/finalizers', 'valkeynodes/finalizers'], verbs: ['update'] },
  { apiGroups: [''], resources: ['configmaps', 'secrets', 'services'], verbs: write },
  { apiGroups: [''], resources: ['persistentvolumeclaims'], verbs: own },
  { apiGroups: [''], resources: ['pods'], verbs: read },
  { apiGroups: ['apps'], resources: ['deployments', 'statefulsets'], verbs: own },
  { apiGroups: ['policy'], resources: ['poddisruptionbudgets'], verbs: own },
  { apiGroups: ['events.k8s.io'], resources: ['events'], verbs: ['create', 'patch'] },
];
