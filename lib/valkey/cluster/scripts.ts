import { join } from 'node:path';
import { scriptsIn } from '../server/scripts';

export const podScripts = scriptsIn(join(__dirname, 'scripts'));
