export { AnsibleOperator } from './ansible-operator';
export type { OtherKind } from './managed-objects';
export type { AnsibleOperatorProps } from './props';
export type { ResourceValues } from './resource-values';
