// All that depends on a release of valkey-io/valkey-operator is in that release's folder, and only this file names one.

export { valkeyCrds } from './v0.5/crds';
export { release } from './v0.5/facts';
export { bundleProps } from './v0.5/install';
export { addResource, type OperatedCluster } from './v0.5/resource';
