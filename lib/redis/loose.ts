import { isRecord, type JsonRecord } from '../kubernetes/json';

// Props may have any shape, and a wrong one is for the CRD's schema to report. These read past it.

/** Changes an object, and passes anything else on as it is. */
export function ifRecord(value: unknown, change: (record: JsonRecord) => JsonRecord): unknown {
  return isRecord(value) ? change(value) : value;
}

export function pick(record: JsonRecord, ...keys: string[]): JsonRecord {
  return Object.fromEntries(keys.filter((key) => record[key] != null).map((key) => [key, record[key]]));
}
