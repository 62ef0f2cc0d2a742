// The package's loader, which the build copies into it. It runs a module of a folder's table on first use.
'use strict';
const { existsSync, readFileSync, statSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');
const { runInThisContext, Script } = require('node:vm');

// V8 does not check that bytecode is from the same system and executable, and may crash on any other.
function nameNodeBuild() {
  const { versions, platform, arch, execPath } = process;
  try {
    return `node-${versions.node}-v8-${versions.v8}-${platform}-${arch}-${statSync(execPath).size}`;
  } catch {
    return 'unknown-node';
  }
}

// Compiling is half of what a small synth costs, so the build leaves V8's bytecode beside the tables that most programs
// use. It is only ever read, and only by the very Node that made it. A file starts with the source that it was made
// from, because V8 would take it for any source of that length.
const cacheName = `${nameNodeBuild()}.cache`;

// Jest runs a test in a context of its own, and must load our code into that.
const isMainContext = runInThisContext('Object') === Object;

const tables = new Map();
const loaded = new Map();

function readBytecode(cache, source) {
  try {
    const stored = readFileSync(cache);
    return source.equals(stored.subarray(0, source.length)) ? stored.subarray(source.length) : undefined;
  } catch {
    return undefined;
  }
}

function readTable(folder) {
  const [filename, cache] = [join(__dirname, folder, 'modules.js'), join(__dirname, folder, cacheName)];
  if (!isMainContext || !(loadModule.onCompile || existsSync(cache))) return require(filename);
  const source = readFileSync(filename);
  // V8 itself turns the bytecode down if it runs with other flags, and then compiles the source.
  const script = new Script(`(function (exports, require, __dirname) {${source}\n})`, {
    filename,
    cachedData: readBytecode(cache, source),
  });
  loadModule.onCompile?.({ script, source, cache });
  const table = {};
  script.runInThisContext()(table, createRequire(filename), join(__dirname, folder));
  return table;
}

function loadModule(folder, name) {
  const path = `${folder}/${name}`;
  if (!loaded.has(path)) {
    if (!tables.has(folder)) tables.set(folder, readTable(folder));
    loaded.set(path, {});
    try {
      tables.get(folder)[name](loaded.get(path), loadModule);
    } catch (error) {
      loaded.delete(path);
      throw error;
    }
  }
  return loaded.get(path);
}

module.exports = loadModule;
