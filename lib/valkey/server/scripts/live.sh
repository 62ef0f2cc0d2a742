#!/bin/sh
# Passes on any answer that a working server gives. A restart would only make a long load or a script start over.
reply=$(timeout 10 valkey-cli -s /run/valkey/valkey.sock PING 2>&1)
case $reply in
  *PONG* | *LOADING* | *BUSY* | *MASTERDOWN* | *"max number of clients"*) ;;
  *) echo "${reply:-no answer}" && exit 1 ;;
esac
