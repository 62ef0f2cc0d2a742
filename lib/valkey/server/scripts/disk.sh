# shellcheck shell=sh
# The server reads only the kind of file that `appendonly` names, and would start empty after a change of it.
# Nothing here drops a file before its keys are in another, since this revision may never start.
# shellcheck source=server.sh
. /config/server.sh

appends() { grep -qi '^appendonly .*yes' /config/valkey.conf; }

has_log() { [ -e /data/appendonlydir ] || [ -e /data/appendonly.aof ]; }

# After `write_configuration`, and before the server starts.
convert_files() {
  if appends; then
    has_log || [ ! -e /data/dump.rdb ] || mv /data/dump.rdb /data/appendonly.aof
  elif has_log; then
    echo 'appendonly yes' >>"$run/valkey.conf"
    : >"$run/state.converting"
  fi
}

# On every round of the agent: the log goes once a snapshot has its keys.
finish_conversion() {
  [ -e "$run/state.converting" ] || return 0
  if [ -z "$(find /data/dump.rdb -newer "$run/state.converting" 2>/dev/null)" ]; then
    send self BGSAVE SCHEDULE >/dev/null 2>&1
  elif order self CONFIG SET appendonly no; then
    rm -rf /data/appendonlydir /data/appendonly.aof "$run/state.converting"
  fi
}

# Without a claim, a snapshot is only what some past synchronization left behind.
has_data() { has_log || { [ "$VALKEY_CLAIM" = true ] && [ -e /data/dump.rdb ]; }; }

discard_data() { rm -rf /data/dump.rdb /data/appendonlydir /data/appendonly.aof; }
