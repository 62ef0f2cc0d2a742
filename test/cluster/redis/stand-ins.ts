import { execFileSync } from 'node:child_process';
import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { kubectl } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';

export const operatorImage = 'localhost/opsynth-test/redis-operator:1';
export const serverImage = 'localhost/opsynth-test/redis:2';

// As little as makes Valkey obey the variables that the operator sets.
const start = `#!/bin/sh
cd /data
{
  echo "port \${SENTINEL_PORT:-$REDIS_PORT}"
  echo "requirepass $REDIS_PASSWORD"
  if [ "$SETUP_MODE" != sentinel ]; then
    echo "masterauth $REDIS_PASSWORD"
    echo 'repl-diskless-sync-delay 0'
  fi
  if [ "$SETUP_MODE" = cluster ]; then
    echo 'cluster-enabled yes'
    echo 'cluster-node-timeout 5000'
    echo 'cluster-require-full-coverage no'
    echo "cluster-announce-ip $(hostname -i)"
    # The operator finds a node that has moved by this name, and repairs none that lacks it.
    [ "$REDIS_MAJOR_VERSION" != v7 ] || echo "cluster-announce-hostname $(hostname -f)"
  fi
} >/tmp/server.conf
[ "$SETUP_MODE" != sentinel ] || set -- --sentinel
exec redis-server /tmp/server.conf "$@"
`;

/** An image that the node has is not built again, so raise its tag along with any change to it. */
function importImage(name: string, programs: string[]) {
  const names = kubectl(['get', 'nodes', '-o', 'jsonpath={.items[*].status.images[*].names[*]}']);
  if (names.split(' ').includes(name)) return;
  execFileSync(join(__dirname, '../local-cluster/cluster'), ['image', name, ...programs]);
}

/** The real operator, and Valkey under Redis's names. */
export function importStandIns(image = operatorImage, program = setting('OPSYNTH_TEST_REDIS_OPERATOR')) {
  const folder = temporaryFolder({ start });
  chmodSync(join(folder, 'start'), 0o755);
  const link = (name: string, target: string) => {
    symlinkSync(target, join(folder, name));
    return join(folder, name);
  };
  const valkey = (part: string) => link(`redis-${part}`, join(setting('OPSYNTH_TEST_VALKEY'), `valkey-${part}`));
  importImage(image, [link('operator', program)]);
  importImage(serverImage, [join(folder, 'start'), valkey('server'), valkey('cli')]);
}
