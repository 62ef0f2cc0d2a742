export type * from '../../imports/kubernetes/types';
