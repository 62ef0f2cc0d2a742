import { join } from 'node:path';
import { jobScripts } from '../backup/scripts';
import { readScripts, type ScriptFiles } from '../read-scripts';

const shared = ['cluster.sh', 'common.sh', 'loading.sh', 'member.awk', 'private-server.sh', 'slots.lua'];

let loaded: ScriptFiles | undefined;

/** The Job's own scripts, and those that it shares with a restore. */
export function migrationScripts(): ScriptFiles {
  return (loaded ??= {
    ...Object.fromEntries(Object.entries(jobScripts()).filter(([name]) => shared.includes(name))),
    ...readScripts(join(__dirname, 'scripts')),
  });
}
