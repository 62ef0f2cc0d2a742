import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RedisOperator, SquashDebugger, ValkeyOperator } from 'opsynth';
import { parseYaml } from '../../lib/yaml/read';
import { loose } from '../import/kudo/support';
import { newChart } from '../support/objects';
import { temporaryFolder } from '../support/temporary';

/** Synthesizes the bundle that `define` makes, with one export of it. */
export function exported(exporter, define, options = {}) {
  const root = temporaryFolder();
  const { app, chart } = newChart({ outdir: join(root, 'dist') });
  const bundle = define(chart);
  exporter(bundle, { directory: 'package', ...options });
  app.synth();
  const folder = join(root, 'package');
  const text = (file: string) => readFileSync(join(folder, file), 'utf8');
  const read = (file: string) => loose(parseYaml(text(file), file)[0]?.value);
  return { app, bundle, folder, text, read, list: (inner: string) => readdirSync(join(folder, inner)).sort() };
}

export interface ExportCase {
  title: string;
  define: (chart) => object;
  options?: object;
}

export const ourOperators: ExportCase[] = [
  { title: 'Valkey', define: (chart) => new ValkeyOperator(chart, 'valkey-operator', { createNamespace: true }) },
  { title: 'Redis', define: (chart) => new RedisOperator(chart, 'redis-operator', { watchNamespaces: ['shop'] }) },
  {
    title: 'Squash',
    options: { version: '0.1.0' },
    define: (chart) => new SquashDebugger(chart, 'squash', { mode: 'operator', image: 'example.com/squash:0.1.0' }),
  },
];
