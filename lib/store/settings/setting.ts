import type { Problem } from '../../kubernetes/problem';
import { judgeLine } from './directives';
import { checkAgainstPod, type ServerPod, type Setting } from './pod';
import type { StoreServer, Verdict } from './server';

/** Their values hold passwords, a command's secret name, or whatever a module takes. */
export const mayHoldSecret = (name: string): boolean => /^(user|rename-command|loadmodule)$/i.test(name);

/** The value is also left out where the name is unknown, since a misspelt `requirepass` holds a password just the same. */
export function remarksOn(setting: Setting, verdicts: readonly Verdict[], pod: ServerPod): Problem[] {
  if (verdicts.length === 0) return checkAgainstPod(setting, pod);
  const { name, path, value } = setting;
  return verdicts.map(({ severity, message, isAboutName }) => ({
    severity,
    rule: 'store-config',
    path,
    message,
    ...(!isAboutName && !mayHoldSecret(name) && { value }),
  }));
}

/** One line of a configuration file, against the server and its pod. */
export function checkSetting(server: StoreServer, setting: Setting, pod: ServerPod): Problem[] {
  return remarksOn(setting, judgeLine(server, setting.name, setting.words), pod);
}
