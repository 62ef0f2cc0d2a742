import { ValkeyCluster } from '../../../lib';
import { errorsOf, newChart } from '../../support/objects';

function appWith(props) {
  const { app, chart } = newChart();
  const cluster = new ValkeyCluster(chart, 'cache', { shards: 3, replicas: 1, auth: 'none', ...props });
  return { app, cluster };
}

export const errorsFor = (props) => errorsOf(appWith(props).app);

export function synth(props = {}) {
  const { app, cluster } = appWith(props);
  // Through JSON, so that tests may read any field.
  const objects = JSON.parse(JSON.stringify(app.synthObjects()));
  const all = (kind: string) => objects.filter((object) => object.kind === kind);
  const [statefulSet] = all('StatefulSet');
  const { template } = statefulSet.spec;
  const { data } = all('ConfigMap')[0];
  const setting = (file: string) => template.metadata.annotations[`opsynth.dev/${file}`];
  const config = setting('valkey.conf').trimEnd().split('\n');
  const [server, exporter] = template.spec.containers;
  return { cluster, objects, all, statefulSet, template, pod: template.spec, server, exporter, data, setting, config };
}
