export { Probes, type StoreLivenessOptions, type StoreReadinessOptions } from './probes';
