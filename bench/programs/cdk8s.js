// Usage: cdk8s.js OUTDIR CLUSTERS OBJECTS.json. Writes the given objects under each cluster's name, a chart for each.
const { readFileSync } = require('node:fs');
const { ApiObject, App, Chart } = require('cdk8s');

const [outdir, count, file] = process.argv.slice(2);
const template = readFileSync(file, 'utf8');
const app = new App({ outdir });
for (let index = 0; index < Number(count); index++) {
  const chart = new Chart(app, `chart-${index}`, { namespace: 'fleet' });
  for (const object of JSON.parse(template.replaceAll('cache-n0', `cache-n${index}`))) {
    new ApiObject(chart, `${object.kind}.${object.metadata.name}`, object);
  }
}
app.synth();
