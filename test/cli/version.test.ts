import { dependencies, version } from '../../package.json';
import { opsynth } from '../support/cli';
import { temporaryFolder } from '../support/temporary';

test("--version prints opsynth's version, not that of the project that it runs in", () => {
  const cwd = temporaryFolder({ 'package.json': '{ "name": "mine", "version": "9.9.9" }' });
  expect(opsynth(['--version'], { cwd })).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test('the CEL library is pinned, since lib/validate/cel relies on its internals', () => {
  expect(dependencies['@bufbuild/cel']).toMatch(/^\d+\.\d+\.\d+$/);
});
