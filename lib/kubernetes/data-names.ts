// Nothing in Kubernetes says that a custom resource stands for data, so these go by the names that operators use.

const storageField = /^(storage|persistence|volume$|(data)?volumeClaim|pvc)|storage(Class(Name)?|Size|Spec)?$/i;
const dataKind = /(Backup|Bucket|Cluster|Database|Disk|Instance|Queue|Redis|Snapshot|Stream|Table|Topic|Volume)$/;

export const isStorageField = (key: string): boolean => storageField.test(key) && key !== 'ephemeral-storage';

export const isDataKind = (kind: string): boolean => dataKind.test(kind);

/** With the value `true`, the user says that an object holds data. */
export const keepAnnotation = 'opsynth.dev/keep';
