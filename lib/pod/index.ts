export type { PodCustomization } from './customize';
export { mergeContainers } from './merge-containers';
export type { ContainerPatch, Patch } from './patch';
export type { ProbeInput, ProbeSettings } from './probes';
export type { NameOrResource } from './references';
export { strategicMerge } from './strategic-merge';
