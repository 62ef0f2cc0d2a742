// Usage: store-bytecode.js BUILD OUTDIR. Runs a built package as most programs do, and stores what V8 compiled for
// that where load-module.js looks for it.
const { Buffer } = require('node:buffer');
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Chart } = require('cdk8s');

const [lib, outdir] = [join(process.argv[2], 'lib'), process.argv[3]];
const tables = [];
require(join(lib, 'load-module.js')).onCompile = (table) => tables.push(table);
process.on('exit', () => {
  // A script that Node did not load itself cannot import an ES module.
  for (const { script, source, cache } of tables.filter((each) => !each.source.includes('import(')))
    writeFileSync(cache, Buffer.concat([source, script.createCachedData()]));
});

const { App, Valkey, ValkeyCluster } = require(lib);
const app = new App({ outdir });
const chart = new Chart(app, 'shop', { namespace: 'shop' });
const props = {
  replicas: 2,
  auth: { secretName: 'password' },
  persistence: { size: '2Gi' },
  resources: { limits: { memory: '1Gi' } },
  config: { 'maxmemory-policy': 'noeviction' },
  probes: { liveness: { periodSeconds: 30 } },
  containers: [{ name: 'server', env: [{ name: 'LANG', value: 'C' }] }],
};
new Valkey(chart, 'queue', props);
new ValkeyCluster(chart, 'cache', { ...props, shards: 3 });
app.synth();

process.argv.splice(2, Infinity, 'validate', outdir);
require(join(lib, 'cli/main.js'));
