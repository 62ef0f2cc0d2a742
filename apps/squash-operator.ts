import { SquashDebugger, suppressFindings } from 'opsynth';
import type { Example } from './example';

/** Squash's Ansible operator and one Squash resource. The operator's image is built from generated/squash/. */
export const example: Example = {
  name: 'squash-operator',
  define(chart) {
    const squash = new SquashDebugger(chart, 'squash', {
      mode: 'operator',
      createNamespace: true,
      image: 'registry.example.com/platform/squash-operator:0.1.0',
    });
    // The warning says that this client cannot attach on a current runtime; see docs/debugging.md.
    suppressFindings(squash, 'squash-cri-version');
  },
};
