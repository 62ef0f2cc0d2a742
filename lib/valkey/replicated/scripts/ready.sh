#!/bin/sh
# Passes for the primary that serves, and for a replica that has its keys. It also passes for a server that waits for a
# missing member while there is no primary: restarting that one loses nothing, and the rollout must reach the other.
[ ! -e /run/valkey/state.blocked ] || exit 0
# shellcheck source=login.sh
. /config/login.sh
use_password
reply=$(printf '%s\n' 'INFO replication' 'CONFIG GET cluster-announce-human-nodename' |
  timeout 10 valkey-cli -s /run/valkey/valkey.sock --user default 2>&1)
case $reply in
  *role:master*serving-* | *master_link_status:up*warm-*) exit 0 ;;
  *role:master*) echo 'the Sentinels do not confirm this primary' ;;
  *role:slave*) echo 'the replica is not in sync with a primary' ;;
  *) echo 'the server is starting' ;;
esac
exit 1
