import { explainTrouble } from '../../lib/cluster/plans/explain';

const job = {
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name: 'copy', namespace: 'shop' },
  spec: { selector: { matchLabels: { app: 'copy' } }, template: { spec: { containers: [{ name: 'main' }] } } },
};
const refused = { waiting: { reason: 'CreateContainerConfigError', message: 'image will run as root' } };
const exited = { terminated: { exitCode: 1, reason: 'Error' } };

test.each([
  ['repeats the state', refused, 'Error: image will run as root', false],
  ['differs from the state', refused, 'Error: secret "login" not found', true],
  ['is about the readiness of an ended container', exited, 'Readiness probe errored: no running task', false],
  ['may have ended the container', exited, 'Liveness probe failed: timeout', true],
  ['is about the readiness of a running container', { running: {} }, 'Readiness probe failed: loading', true],
])("a pod's warning that %s", async (_title, state, message, isShown) => {
  const pod = { metadata: { name: 'copy-0' }, status: { containerStatuses: [{ name: 'main', ready: false, state }] } };
  const api = { with: () => api, list: async ({ kind }) => (kind === 'Pod' ? [pod] : [{ message }]) };
  const { text } = await explainTrouble(api as never, job, false);
  expect(text).toContain('pod copy-0: container main ');
  expect(text?.endsWith(`; ${message}`)).toBe(isShown);
});
