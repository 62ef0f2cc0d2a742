import { SquashDebugger } from 'opsynth';
import type { Example } from './example';

/** Lets one team run `opsynth debug` on a namespace's pods. Nothing runs between sessions. */
export const example: Example = {
  name: 'squash',
  define(chart) {
    new SquashDebugger(chart, 'debuggers', {
      createNamespace: true,
      subjects: [{ kind: 'Group', name: 'payments-developers' }],
      profiles: {
        dlv: { image: 'registry.example.com/tools/delve:1.25', sourceRoot: '/src' },
        node: { sourceRoot: '/app' },
      },
    });
  },
};
