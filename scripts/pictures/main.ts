// Writes the README's terminal pictures.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { drawPictures } from './scenes';

for (const [path, svg] of Object.entries(drawPictures())) writeFileSync(join(__dirname, '../..', path), svg);
