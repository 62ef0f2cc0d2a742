import { join } from 'node:path';
import { OperatorBundle } from 'opsynth';
import type { Example } from './example';

/** Another project's install file, moved to our namespace, patched, and pulled from our mirror. */
export const example: Example = {
  name: 'adopted-operator',
  define(chart) {
    const greeter = OperatorBundle.fromManifests(chart, 'greeter', {
      paths: [join(__dirname, 'adopted-operator/install.yaml')],
      namespace: chart.namespace,
      registryMirror: 'mirror.example.com',
      probes: { readiness: { periodSeconds: 2 } },
      containers: [{ name: 'manager', env: [{ name: 'TZ', value: 'UTC' }] }],
      patches: [{ kind: 'ServiceAccount', metadata: { name: 'greeter' }, imagePullSecrets: [{ name: 'mirror' }] }],
    });
    // Checked against the adopted CRD, and applied once the operator is up.
    greeter.addObject({
      apiVersion: 'greeter.example.com/v1',
      kind: 'Greeting',
      metadata: { name: 'hello' },
      spec: { text: 'Hello' },
    });
  },
};
