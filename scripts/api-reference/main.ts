// Writes the generated pages of the manual.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../public-api';
import { apiPage } from './api-page';
import { cliPage } from './cli-page';
import { rulesPage } from './rules-page';

for (const [name, page] of Object.entries({ api: apiPage, cli: cliPage, rules: rulesPage })) {
  writeFileSync(join(root, `docs/${name}.md`), `${page()}\n`);
}
