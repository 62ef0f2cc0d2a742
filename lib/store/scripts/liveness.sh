#!/bin/sh
# Follows connect.sh. Passes in every state that a restart would prolong or turn into lost data.

reply=$(ask PING)
case $reply in
  PONG | LOADING\ * | MASTERDOWN\ * | BUSY\ * | *'max number of clients'*) ;;
  *) fail "$reply" ;;
esac
