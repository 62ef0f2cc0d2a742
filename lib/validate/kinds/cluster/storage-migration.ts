import { required } from '../expect';
import type { Field } from '../field';

interface StorageVersionMigration {
  readonly spec?: { readonly resource?: { readonly resource?: string } };
}

export function checkStorageMigration(migration: Field<StorageVersionMigration>): void {
  required(migration.get('spec').get('resource').get('resource'), 'give its plural, such as secrets');
}
