import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describeOnCluster, kubectl } from '../support/kubectl';

const dist = join(__dirname, '../../dist');

// It installs every example, so it wants a server with no node and nothing else on it.
describeOnCluster(
  'the committed dist/',
  () => {
    test('applies in one strict pass, file by file, and a second pass changes nothing', () => {
      const files = readdirSync(dist)
        .filter((name) => name.endsWith('.yaml'))
        .sort();
      const pass = () =>
        files.flatMap((name) => {
          const flags = ['--server-side', '--validate=strict', '--show-managed-fields', '-o', 'json'];
          const applied = JSON.parse(kubectl(['apply', ...flags, '-f', join(dist, name)]));
          // Controllers write to the objects meanwhile. The server renews our entry only when we change something.
          return (applied.items ?? [applied]).map(({ kind, metadata: { name, generation, managedFields } }) => ({
            kind,
            name,
            generation,
            ours: managedFields?.find((entry) => entry.manager === 'kubectl'),
          }));
        });
      const first = pass();
      expect(first.length).toBeGreaterThan(files.length);
      expect(pass()).toEqual(first);
    }, 300_000);
  },
  ['OPSYNTH_TEST_EMPTY_SERVER'],
);
