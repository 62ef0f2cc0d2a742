import { execFileSync } from 'node:child_process';

/** Runs a health check on each object, in a process of its own, since Jest does not let the interpreter load itself. */
export function runLua(script: string, objects: object[]): { status: string; message?: string }[] {
  const program = `
    const input = require('fs').readFileSync(0, 'utf8');
    const { script, objects } = JSON.parse(input, (_, value) => value ?? undefined);
    new (require('wasmoon').LuaFactory)().createEngine({ enableProxy: false }).then((lua) => {
      const results = objects.map((object) => (lua.global.set('obj', object), lua.doStringSync('string = nil\\n' + script)));
      console.log(JSON.stringify(results));
    });`;
  const input = JSON.stringify({ script, objects });
  return JSON.parse(execFileSync(process.execPath, ['-e', program], { input, encoding: 'utf8', cwd: __dirname }));
}
