// Usage: cdk8s.js OUTDIR FOLDER. Writes the finished objects in each JSON file of the folder, a chart for each.
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { ApiObject, App, Chart } = require('cdk8s');

const [outdir, folder] = process.argv.slice(2);
const app = new App({ outdir });
// A program would read the scripts once, so its clusters share their text.
const texts = new Map();
const shared = (_, value) =>
  typeof value === 'string' ? (texts.get(value) ?? texts.set(value, value).get(value)) : value;
for (const file of readdirSync(folder)) {
  const chart = new Chart(app, file.replace('.json', ''), { namespace: 'fleet' });
  for (const object of JSON.parse(readFileSync(join(folder, file), 'utf8'), shared)) {
    new ApiObject(chart, `${object.kind}.${object.metadata.name}`, object);
  }
}
app.synth();
