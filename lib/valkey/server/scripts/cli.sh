#!/bin/sh
# valkey-cli for this pod's server, with the password that is in force. It is for people and for the runner.
# shellcheck source=login.sh
. /config/login.sh
use_password
exec valkey-cli -s /run/valkey/valkey.sock --user default "$@"
