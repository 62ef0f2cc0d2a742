export { checkKind } from './by-kind';
export { checkMetadata } from './metadata';
export { type PodSecurityLevel, podSecurityViolations } from './pod-security/levels';
