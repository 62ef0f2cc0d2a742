// Usage: bare.js OUTDIR. The least that a cdk8s app can be.
const { ApiObject, App, Chart } = require('cdk8s');

const app = new App({ outdir: process.argv[2] });
new ApiObject(new Chart(app, 'chart'), 'config', { apiVersion: 'v1', kind: 'ConfigMap' });
app.synth();
