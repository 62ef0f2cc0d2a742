export { Probes, type ProbeTimings, type StoreLivenessOptions, type StoreReadinessOptions } from './probes';
