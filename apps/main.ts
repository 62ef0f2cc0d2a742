import { Chart } from 'cdk8s';
import { App } from 'opsynth';
import { examples } from './examples';

const app = new App({ name: 'examples' });
for (const { name, define } of examples) define(new Chart(app, name, { namespace: name }));
app.synth();
