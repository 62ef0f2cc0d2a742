export { importKudoPackage } from './import-package';
export type { FromKudoPackageProps } from './props';
