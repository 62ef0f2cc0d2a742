import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chart } from 'cdk8s';
import { examples } from '../apps/examples';
import { App } from '../lib';
import { captureWarnings } from './support/objects';
import { temporaryFolder } from './support/temporary';

captureWarnings();

const filesIn = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

test('the examples give the committed dist/; after a change, run `npm run synth`', () => {
  const outdir = join(temporaryFolder(), 'dist');
  const app = new App({ name: 'examples', outdir });
  for (const { name, define } of examples) define(new Chart(app, name, { namespace: name }));
  app.synth();
  expect(filesIn(outdir)).toEqual(filesIn(join(__dirname, '../dist')));
});
