import type { Pod } from '../../kubernetes/types';
import type { Api } from '../api/api';
import { ApiError } from '../api/api-error';
import { exec } from '../api/exec';

/** What a store's pod has taken up, as files of settings.sh and passwords.sh. An earlier opsynth's pod has neither. */
export const agentQuestions = {
  follows: '[ ! -e /config/settings.sh ] || echo yes',
  settings: 'cat /run/valkey/state.settings',
  refused: 'cat /run/valkey/state.refused',
  passwords: 'cat /run/valkey/state.passwords',
};

const marker = '@opsynth@';

/** `server`, `sentinel` or `proxy`, which is also the name of its main container. */
export const componentOf = ({ metadata }: Pod): string => metadata?.labels?.['app.kubernetes.io/component'] ?? '';

export function isRunning(pod: Pod): boolean {
  return pod.status?.containerStatuses?.some(({ name, state }) => name === componentOf(pod) && state?.running) ?? false;
}

/** Runs some shell commands in one call, and gives the output of each, or why there is none. Throws without the right. */
export async function askPod<Key extends string>(
  api: Api,
  pod: Pod,
  questions: Readonly<Record<Key, string>>,
): Promise<Record<Key, string> | string> {
  if (!isRunning(pod)) return 'it is not running';
  const { name = '', namespace = api.defaultNamespace } = pod.metadata ?? {};
  const script = Object.values<string>(questions).map((each) => `${each}; printf '\\n${marker}\\n'`);
  try {
    const command = ['sh', '-c', script.join('\n')];
    const { output } = await exec(api, { namespace, pod: name, container: componentOf(pod), command });
    const answers = output.toString().split(`\n${marker}\n`);
    if (answers.length <= script.length) return 'it has not answered in full';
    return Object.fromEntries(Object.keys(questions).map((key, at) => [key, answers[at]])) as Record<Key, string>;
  } catch (error) {
    if (!(error instanceof ApiError && error.isPassing)) throw error;
    return error.message;
  }
}

export const linesOf = (text: string): string[] => text.split(/\r?\n/).filter((line) => line !== '');
