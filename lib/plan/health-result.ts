import { valueAt } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';

/** `waiting` may still turn healthy; `failed` will not. */
export type HealthResult =
  | { readonly state: 'healthy'; readonly reason?: undefined }
  | { readonly state: 'waiting' | 'failed'; readonly reason: string };

export const healthy: HealthResult = { state: 'healthy' };
export const waiting = (reason: string): HealthResult => ({ state: 'waiting', reason });
export const failed = (reason: string): HealthResult => ({ state: 'failed', reason });

export interface StatusCondition {
  readonly type?: string;
  readonly status?: string;
  readonly reason?: string;
  readonly message?: string;
  readonly observedGeneration?: number;
}

export function conditionOf(object: unknown, type: string): StatusCondition | undefined {
  const conditions = valueAt(object, ['status', 'conditions']);
  return Array.isArray(conditions) ? conditions.find((each) => isRecord(each) && each.type === type) : undefined;
}

export function trueCondition(object: unknown, type: string): StatusCondition | undefined {
  const condition = conditionOf(object, type);
  return condition?.status === 'True' ? condition : undefined;
}

/** `Reason: message`, as far as there is either. */
export function wordsOf(source: { readonly reason?: string; readonly message?: string } | undefined): string {
  return [source?.reason, source?.message].filter(Boolean).join(': ').trim();
}

/** `text (Reason: message)` */
export function because(text: string, source: Parameters<typeof wordsOf>[0]): string {
  const words = wordsOf(source);
  return words ? `${text} (${words})` : text;
}
