// Compiles lib/ to build/, and copies beside it the files that the code reads as it runs.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const root = join(__dirname, '..');

rmSync(join(root, 'build'), { recursive: true, force: true });
execFileSync(process.execPath, [require.resolve('typescript/bin/tsc'), '-p', 'tsconfig.build.json'], {
  cwd: root,
  stdio: 'inherit',
});
for (const folder of ['lib', 'imports/kubernetes']) {
  cpSync(join(root, folder), join(root, 'build', folder), { recursive: true, filter: (path) => !path.endsWith('.ts') });
}
chmodSync(join(root, 'build/lib/cli/main.js'), 0o755);
