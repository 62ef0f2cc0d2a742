import { SquashDebugger, suppressFindings } from 'opsynth';
import type { Example } from './example';

/** Squash's server and client with no operator, on nodes that run CRI-O. */
export const example: Example = {
  name: 'squash-direct',
  define(chart) {
    const squash = new SquashDebugger(chart, 'squash', {
      mode: 'direct',
      createNamespace: true,
      criSocket: 'crio',
      server: { probes: { readiness: { periodSeconds: 5 } } },
      client: { podTemplate: { spec: { nodeSelector: { 'example.com/debugging': 'allowed' } } } },
    });
    // The warning says that this client cannot attach on a current runtime; see docs/debugging.md.
    suppressFindings(squash, 'squash-cri-version');
  },
};
