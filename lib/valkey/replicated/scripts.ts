import { join } from 'node:path';
import { scriptsWith } from '../server/scripts';

export const podScripts = scriptsWith(join(__dirname, 'scripts'));
