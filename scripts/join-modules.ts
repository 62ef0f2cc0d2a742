// Node takes longer to find and open a small file than to compile it, so the package has one file for each folder. A
// bundler would make every program parse all of lib/, and would change `__dirname` and the names of classes.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';

/** CommonJS code by its path in lib/, without an ending. */
export type Modules = ReadonlyMap<string, string>;

const tableName = 'modules.js';
const loaderName = 'load-module.js';

/**
 * swc reads a lazy import through a call and a getter at each use, which V8 cannot inline. No export of ours ever
 * changes, so each is kept in a variable from its first use on.
 */
function keepImports(code: string): string {
  const ours = new Set(
    [...code.matchAll(/^function (\w+)\(\) \{\n\s*const data = loadModule\(/gm)].map(([, getter]) => getter),
  );
  const variables = new Set<string>();
  const rewritten = code.replace(/\b(_\w+)\(\)\.(\w+)/g, (use, getter: string, name: string) => {
    if (!ours.has(getter)) return use;
    variables.add(`${getter}$${name}`);
    return `(${getter}$${name} ??= ${use})`;
  });
  return variables.size > 0 ? `${rewritten}var ${[...variables].join(', ')};\n` : code;
}

/** The files to write: one for each entry point, and a table for each folder, whose modules still run on first use. */
export function joinModules(modules: Modules, entries: readonly string[]): Map<string, string> {
  const files = new Map([[loaderName, readFileSync(join(__dirname, loaderName), 'utf8')]]);
  for (const [name, source] of modules) {
    const { dir: folder, base } = posix.parse(name);
    const code = source.replace(/\brequire\(["'](\.[^"']*)["']\)/g, (_, relative: string) => {
      const path = posix.join(folder, relative);
      const target = [path, posix.join(path, 'index')].find((each) => modules.has(each) && !entries.includes(each));
      if (target === undefined) throw new Error(`lib/${name}.ts imports ${relative}, which is no inner module of lib/`);
      return `loadModule('./${posix.dirname(target)}', '${posix.basename(target)}')`;
    });
    if (entries.includes(name)) {
      const header = `const loadModule = require('./${posix.relative(folder, loaderName)}');\n`;
      files.set(`${name}.js`, code.replace('"use strict";\n', `$&${header}`));
    } else {
      const table = posix.join(folder, tableName);
      const module = `exports['${base}'] = (exports, loadModule) => {\n${keepImports(code)}};\n`;
      files.set(table, (files.get(table) ?? '"use strict";\n') + module);
    }
  }
  return files;
}
