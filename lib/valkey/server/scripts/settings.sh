# shellcheck shell=sh
# Follows /config/live.conf, whose lines are a directive and one value. Those settings belong to no revision, so none
# of them may keep a server from starting, and each must be one that this agent can take back.
#
#   state.settings     The file as it was last taken.
#   state.refused      A line for each setting that is not in force. The runner and `opsynth valkey status` read both.
#   state.before.NAME  The line that takes a setting back.
# shellcheck source=passwords.sh
. /config/passwords.sh

ask_real() { send self "$@" 2>&1; }
ask_stand_in() { (unset VALKEYCLI_AUTH && exec timeout 10 valkey-cli -s "$run/stand-in.sock" "$@" 2>&1); }

# remember_setting ASK NAME: the revision's own value, or else the server's default.
remember_setting() {
  [ ! -s "$run/state.before.$2" ] || return 0
  grep "^$2 " /config/valkey.conf >"$run/state.before.$2" ||
    $1 CONFIG GET "$2" </dev/null | awk -v name="$2" 'NR == 1 && $0 != name { exit } NR == 2 { print name, "\"" $0 "\"" }' >"$run/state.before.$2"
}

# objection ASK NAME VALUE: why a value that the server may well take would harm this pod.
objection() {
  case $2 in
    maxmemory)
      # The revision's own value is three quarters of its memory limit.
      awk -v given="$3" '$1 == "maxmemory" {
          unit = tolower(given)
          sub(/^[0-9]*/, "", unit)
          bytes = given + 0
          # Some builds of busybox have no powers.
          for (power = unit == "" ? 0 : index("kmg", substr(unit, 1, 1)); power > 0; power--) bytes *= unit ~ /b$/ ? 1024 : 1000
          if (bytes > $2 * 4 / 3 + 2) print "it is above the memory limit of this pod"
        }' /config/valkey.conf
      ;;
    maxclients)
      $1 INFO clients </dev/null | awk -F : -v given="$3" '/^(connected_clients|cluster_connections):/ { count += $2 }
        END { if (given + 0 < count + 4) print "it leaves no room beside the", count, "connections that are open" }'
      ;;
  esac
}

refuse_setting() { printf '%s\n' "$1: $2" >>"$run/state.refusing"; }

# screen_settings ASK: prints the lines of `wanted_settings` that are worth a try.
screen_settings() {
  : >"$run/state.refusing"
  printf %s "$wanted_settings" | while read -r name value; do
    remember_setting "$1" "$name"
    why=$(objection "$1" "$name" "$value")
    if [ -z "$why" ]; then printf '%s\n' "$name $value"; else refuse_setting "$name $value" "$why"; fi
  done
}

# set_each ASK: prints the lines of input that the server takes, and fails if it does not answer.
set_each() {
  while IFS= read -r line; do
    [ -n "$line" ] || continue
    reply=$(printf '%s\n' "CONFIG SET $line" | $1)
    case $reply in
      OK) printf '%s\n' "$line" ;;
      'ERR CONFIG SET failed'* | 'ERR Unknown option'*) refuse_setting "$line" "${reply#*') - '}" ;;
      *) return 1 ;;
    esac
  done
}

note_settings() {
  mv "$run/state.refusing" "$run/state.refused"
  while IFS= read -r line; do printf '%s\n' "opsynth: the server refuses $line"; done <"$run/state.refused"
  printf %s "$wanted_settings" >"$run/state.settings"
}

# Some settings matter while the keys load, so they go into valkey.conf, where a refused one would stop the server.
# A throwaway server tries them first. If that fails, the agent sets them once the real one runs.
add_first_settings() {
  read_text /config/live.conf
  wanted_settings=$text
  [ -n "$wanted_settings" ] || return 0
  valkey-server --port 0 --unixsocket "$run/stand-in.sock" --dir "$run" --dbfilename stand-in.rdb >/dev/null 2>&1 &
  stand_in=$!
  for _ in $(seq 50); do
    [ "$(ask_stand_in PING)" != PONG ] || break
    sleep 0.1
  done
  if accepted=$(screen_settings ask_stand_in | set_each ask_stand_in); then
    printf '%s\n' "$accepted" >>"$run/valkey.conf"
    note_settings
  fi
  kill -9 $stand_in
  wait $stand_in 2>/dev/null
  rm -f "$run/stand-in.sock"
}

# A server at its limit of clients would not let the agent in to raise it, so one connection is kept for that.
hold_connection() {
  while [ -e "$run/state.holding" ]; do
    read_text /config/live.conf
    wanted_settings=$text
    read_text "$run/state.settings"
    if [ "$wanted_settings" = "$text" ] || [ ! -e /config/live.conf ]; then
      echo PING
    else
      [ ! -s "$run/password" ] || printf '%s\n' "AUTH default $(escaped "$run/password")"
      awk '$1 == "maxclients" { limit[FILENAME] = $2 + 0 } END {
          wanted = ARGV[1] in limit ? limit[ARGV[1]] : 10000
          if (ARGV[2] in limit && wanted > limit[ARGV[2]]) print "CONFIG SET maxclients", wanted
        }' /config/live.conf "$run/state.settings"
    fi
    sleep 10
  done | valkey-cli -s "$run/valkey.sock"
}

# The file is missing while the manifests are those of an earlier opsynth, whose pods are about to replace this one.
follow_settings() {
  read_text "$run/state.settings"
  earlier_settings=$text
  read_text /config/live.conf
  wanted_settings=$text
  case $wanted_settings in
    *'maxclients '*) [ -e "$run/state.holding" ] || { : >"$run/state.holding" && (exec >/dev/null 2>&1 && { hold_connection & }); } ;;
  esac
  [ "$wanted_settings" != "$earlier_settings" ] && [ -e /config/live.conf ] || return 0
  ask_real CONFIG GET port </dev/null | grep -qx port || return
  changes=$(
    for file in "$run"/state.before.*; do
      [ -e "$file" ] && ! printf %s "$wanted_settings" | grep -q "^${file##*.} " && cat "$file"
    done
    screen_settings ask_real
  )
  # Together if it can, so that a lower maxmemory never meets the old policy of eviction.
  if [ "$(printf '%s\n' "CONFIG SET $(printf %s "$changes" | tr '\n' ' ')" | ask_real)" != OK ]; then
    printf '%s\n' "$changes" | set_each ask_real >/dev/null || return
  fi
  log "took up the changed settings"
  note_settings
}
