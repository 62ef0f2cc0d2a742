import { isCrd } from '../../kubernetes/crd';
import { identityOf, type KubernetesObject } from '../../kubernetes/object';
import type { Hooks } from './hook-plans';
import { sortsOf, withoutHook } from './hooks';

/** Some charts make their CRDs as install hooks. Those join the other CRDs, so that the `install` prop decides on them too. */
export function withCrdsOutOfHooks({ ofInstall, ofUpgrade, others }: Hooks, installsCrds: boolean): Hooks {
  const released = new Set(others.map(identityOf));
  const isMoved = (hook: KubernetesObject): boolean => isCrd(hook) && sortsOf(hook).includes('install');
  const stays = (hook: KubernetesObject): boolean => installsCrds || !isCrd(hook);
  const moved = ofInstall.filter((hook) => isMoved(hook) && !released.has(identityOf(hook)));
  return {
    others: [...moved.map(withoutHook), ...others],
    ofInstall: ofInstall.filter((hook) => !isMoved(hook) && stays(hook)),
    // A later hook of the upgrade may need the new CRD.
    ofUpgrade: ofUpgrade.filter(stays),
  };
}
