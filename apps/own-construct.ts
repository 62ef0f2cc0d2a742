import { OperatorBundle } from 'opsynth';
import type { Example } from './example';
import { Website, websiteCrd } from './own-construct/website';

/** A construct written with the public API alone. Its operator is made up, so nothing turns the Website healthy. */
export const example: Example = {
  name: 'own-construct',
  define(chart) {
    new OperatorBundle(chart, 'websites', { createNamespace: true, crds: [websiteCrd] });
    new Website(chart, 'docs', {
      image: 'nginxinc/nginx-unprivileged:1.27',
      resources: { limits: { memory: '64Mi' } },
    });
  },
};
