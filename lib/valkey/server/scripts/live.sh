#!/bin/sh
# Passes on any answer that a working server gives. A restart would only make a long load or a script start over.
# shellcheck source=login.sh
. /config/login.sh
use_password
reply=$(timeout 10 valkey-cli -s /run/valkey/valkey.sock --user default PING 2>&1)
case $reply in
  *PONG* | *LOADING* | *BUSY* | *MASTERDOWN* | *"max number of clients"*) ;;
  *) echo "${reply:-no answer}" && exit 1 ;;
esac
