export { AnsibleOperator } from './ansible-operator';
export type { AnsibleOperatorProps } from './props';
export type { ResourceValues } from './resource-values';
