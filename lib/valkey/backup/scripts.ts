import { join } from 'node:path';
import { readScripts, type ScriptFiles } from '../read-scripts';

let loaded: ScriptFiles | undefined;

export const jobScripts = (): ScriptFiles => (loaded ??= readScripts(join(__dirname, 'scripts')));
