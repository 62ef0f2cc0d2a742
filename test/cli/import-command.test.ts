import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { opsynth } from '../support/cli';
import { temporaryFolder } from '../support/temporary';

const crds = readFileSync(join(__dirname, '../fixtures/import/crds.yaml'), 'utf8');

test('it writes a module, checks it, and reports what a new release takes away', () => {
  const cwd = temporaryFolder({
    'old.yaml': crds,
    'new.yaml': crds.replace('[cool, dry]', '[cool]').replace('note:', 'noteText:'),
  });
  const file = join(cwd, 'types/larder.ts');
  const run = (...args: string[]) => opsynth(['import', ...args, '--name', 'larder', '--out', 'types'], { cwd });
  expect(run('old.yaml').stdout).toMatchInlineSnapshot(`
   "Pantry (larder.example.com/v1)
     healthy when condition Ready is True, since a printer column shows it
     kept from pruning, since it has spec.storage
     pod rules for spec.sidecars
   PantryV1Beta1 (larder.example.com/v1beta1)
     not waited for, since it has no status
     kept from pruning, since it has spec.storage
   Recipe (larder.example.com/v1)
     not waited for, since it has no status

   To change what was inferred, give a class { health, keep } after its props.
   Wrote types/larder.ts with 2 kinds.
   "
  `);
  const windows = readFileSync(file, 'utf8').replaceAll('\n', '\r\n');
  writeFileSync(file, windows);
  expect(run('old.yaml', '--check')).toMatchObject({ status: 0, stdout: 'types/larder.ts is up to date.\n' });
  const stale = run('new.yaml', '--check');
  expect(stale.status).toBe(1);
  expect(stale.stdout).toMatchInlineSnapshot(`
   "types/larder.ts is stale; import it without --check.
   Since the last import:
     narrowed Pantry: spec.climate no longer takes 'dry'
     renamed  Pantry: spec.note, probably to spec.noteText
   "
  `);
  expect(readFileSync(file, 'utf8')).toBe(windows);
  expect(readdirSync(join(cwd, 'types'))).toEqual(['larder.ts']);
});

test.each([
  [['crds.yaml', '--name', 'mine', '--out', '.'], 1, 'mine.ts was not written by opsynth import'],
  [['crds.yaml', '--name', '../up'], 2, "Use a file's name"],
  [['https://example.com/crds.yaml', '--name', 'a'], 2, 'download it first'],
])('import %j touches nothing', (args, status, message) => {
  const cwd = temporaryFolder({ 'crds.yaml': crds, 'mine.ts': 'export {};' });
  expect(opsynth(['import', ...args], { cwd })).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect([readdirSync(cwd), readFileSync(join(cwd, 'mine.ts'), 'utf8')]).toEqual([
    ['crds.yaml', 'mine.ts'],
    'export {};',
  ]);
});
