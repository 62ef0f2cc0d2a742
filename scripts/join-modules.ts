// Node takes longer to find and open a small file than to compile it, so the package has one file for each folder. A
// bundler would make every program parse all of lib/, and would change `__dirname` and the names of classes.
import { posix } from 'node:path';

/** CommonJS code by its path in lib/, without an ending. */
export type Modules = ReadonlyMap<string, string>;

const tableName = 'modules.js';
const loaderName = 'load-module.js';

const loader = `'use strict';
const loaded = new Map();
module.exports = function loadModule(folder, name) {
  const path = folder + '/' + name;
  if (!loaded.has(path)) {
    loaded.set(path, {});
    try {
      require(folder + '/${tableName}')[name](loaded.get(path));
    } catch (error) {
      loaded.delete(path);
      throw error;
    }
  }
  return loaded.get(path);
};
`;

const headerFor = (folder: string): string =>
  `"use strict";\nconst loadModule = require('./${posix.relative(folder, loaderName)}');\n`;

/** The files to write: one for each entry point, and a table for each folder, whose modules still run on first use. */
export function joinModules(modules: Modules, entries: readonly string[]): Map<string, string> {
  const files = new Map([[loaderName, loader]]);
  for (const [name, source] of modules) {
    const { dir: folder, base } = posix.parse(name);
    const code = source.replace(/\brequire\(["'](\.[^"']*)["']\)/g, (_, relative: string) => {
      const path = posix.join(folder, relative);
      const target = [path, posix.join(path, 'index')].find((each) => modules.has(each) && !entries.includes(each));
      if (target === undefined) throw new Error(`lib/${name}.ts imports ${relative}, which is no inner module of lib/`);
      return `loadModule('./${posix.dirname(target)}', '${posix.basename(target)}')`;
    });
    if (entries.includes(name)) files.set(`${name}.js`, code.replace('"use strict";\n', headerFor(folder)));
    else {
      const table = posix.join(folder, tableName);
      files.set(table, `${files.get(table) ?? headerFor(folder)}exports['${base}'] = (exports) => {\n${code}};\n`);
    }
  }
  return files;
}
