import { join } from 'node:path';
import { jobScripts, readScripts } from '../backup/scripts';

const shared = ['cluster.sh', 'common.sh', 'loading.sh', 'member.awk', 'private-server.sh', 'slots.lua'];

let loaded: Readonly<Record<string, string>> | undefined;

/** The Job's own scripts, and those that it shares with a restore. */
export function migrationScripts(): Readonly<Record<string, string>> {
  return (loaded ??= {
    ...Object.fromEntries(Object.entries(jobScripts()).filter(([name]) => shared.includes(name))),
    ...readScripts(join(__dirname, 'scripts')),
  });
}
