// Usage: opsynth.js OUTDIR CONSTRUCT STORES STORES_IN_A_CHART
const { Chart } = require('cdk8s');
const opsynth = require('opsynth');
const { propsOf } = require('./stores');

const [outdir, construct, count, perChart] = process.argv.slice(2);
const app = new opsynth.App({ outdir });
let chart;
for (let index = 0; index < Number(count); index++) {
  if (index % Number(perChart) === 0) chart = new Chart(app, `chart-${index}`, { namespace: 'fleet' });
  new opsynth[construct](chart, `cache-n${index}`, propsOf[construct](index));
}
app.synth();
