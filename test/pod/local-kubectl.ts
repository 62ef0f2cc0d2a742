import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { setting } from '../support/settings';

/** `kubectl patch --local` on a document. It is given no kubeconfig, so it can reach no cluster. */
export function patchLocally(document: string, type: 'strategic' | 'merge', patch: object) {
  const args = [
    'patch',
    '--local',
    '-f',
    '-',
    '--type',
    type,
    '-p',
    JSON.stringify(patch),
    '-o',
    'json',
    '--show-managed-fields',
  ];
  const { error, status, stdout, stderr } = spawnSync(setting('OPSYNTH_TEST_KUBECTL'), args, {
    input: document,
    encoding: 'utf8',
    env: { ...process.env, KUBECONFIG: devNull },
    maxBuffer: 1e9,
  });
  if (error) throw error;
  return { result: status === 0 ? JSON.parse(stdout) : undefined, stderr };
}
