// Usage: opsynth.js OUTDIR CLUSTERS CLUSTERS_IN_A_CHART
const { Chart } = require('cdk8s');
const { App, ValkeyCluster } = require('opsynth');

const [outdir, count, perChart] = process.argv.slice(2);
const app = new App({ outdir });
let chart;
for (let index = 0; index < Number(count); index++) {
  if (index % Number(perChart) === 0) chart = new Chart(app, `chart-${index}`, { namespace: 'fleet' });
  new ValkeyCluster(chart, `cache-n${index}`, {
    shards: 3,
    replicas: 1,
    auth: { secretName: `cache-n${index}-password` },
    persistence: { size: '1Gi' },
    resources: { limits: { memory: '512Mi' } },
    probes: { readiness: { periodSeconds: 3 } },
    containers: [{ name: 'server', env: [{ name: 'TZ', value: 'UTC' }] }],
  });
}
app.synth();
