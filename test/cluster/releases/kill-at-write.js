// Preloaded into a runner. Kills it when the server answers its KILL_AT_WRITE-th write: that one is made, and the
// runner never learns of it. Unlike a timer, this hits the same points on a slow machine.
const { subscribe } = require('node:diagnostics_channel');

let writes = 0;
subscribe('http.client.response.finish', ({ request: { method, path } }) => {
  const counts = method !== 'GET' && !/dryRun|\/leases/.test(path);
  if (counts && ++writes === Number(process.env.KILL_AT_WRITE)) process.kill(process.pid, 'SIGKILL');
});
