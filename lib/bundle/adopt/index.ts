export { adoptManifests } from './adopt-manifests';
export type { FromManifestsProps, ObjectPatch } from './props';
