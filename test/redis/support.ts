import { Chart } from 'cdk8s';
import { App } from '../../lib/output/app';
import { RedisOperator } from '../../lib/redis';

export const operator = RedisOperator.installed();
export const auth = { secretName: 'password' };

export function synth(define: (chart: Chart) => unknown, namespace = 'shop') {
  const app = new App();
  define(new Chart(app, 'shop', { namespace }));
  return app.synthObjects();
}

/** The report of a synth that must fail. */
export function report(define: (chart: Chart) => unknown) {
  try {
    synth(define);
  } catch (error) {
    if (error instanceof TypeError) throw error;
    return error.message as string;
  }
  throw new Error('the synth passed');
}

/** The same data with the text of the store checks cut short, to keep snapshots readable. */
export function withoutScripts<T>(value: T): T {
  return JSON.parse(JSON.stringify(value, (_key, field) => (String(field).startsWith('fail()') ? '<script>' : field)));
}
