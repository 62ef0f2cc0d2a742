import { own } from '../../kubernetes/json';
import { releasesOf } from '../../store/settings/table';
import { wordsOf } from '../../store/settings/words';

/** The key of the store's own ConfigMap, and the file in /config, that settings.sh follows. */
export const liveConfigKey = 'live.conf';

/**
 * `CONFIG SET` takes these, but they stay in the revision. A wrong one would cut all pods off at the same moment,
 * or it has its effect only at the start, or the pod's scripts convert files for it.
 */
const rolled = /^((tls|rdma|cluster-announce)-.*|bind-source-addr|appendonly|acl-pubsub-default|io-threads)$/;

/** Whatever the image, so that a new image moves no setting. A module's settings are unknown, and so roll. */
export function canChangeLive(key: string): boolean {
  const known = releasesOf('valkey').flatMap(({ directives }) => own(directives, key) ?? []);
  const isFixed = known.some(({ fixed, type }) => fixed === true || type === 'ignored');
  return known.length > 0 && !isFixed && !/^(loadmodule|include)$/.test(key) && !rolled.test(key);
}

/** This directive changes only the classes that it names, so one that is no longer named needs its default back. */
const defaultBufferLimits = 'normal 0 0 0 replica 256mb 64mb 60 pubsub 32mb 8mb 60';

const hex = (character: string): string => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;

/** One argument, which valkey.conf and valkey-cli read alike. */
function asArgument(value: string): string {
  return /^[\w.%-]+$/.test(value) ? value : `"${value.replace(/["\\]|(?=\p{ASCII})\p{Cc}/gu, hex)}"`;
}

export function liveText(settings: readonly (readonly [string, string])[]): string {
  // A pod that must set them one by one has the policy of eviction before the limit.
  const isLast = ([key]: readonly [string, string]): number => Number(key === 'maxmemory');
  return [...settings]
    .sort((one, other) => isLast(one) - isLast(other))
    .map(([key, value]) => {
      const words = [...(key === 'client-output-buffer-limit' ? [defaultBufferLimits] : []), ...(wordsOf(value) ?? [])];
      return `${key} ${asArgument(words.join(' '))}\n`;
    })
    .join('');
}
