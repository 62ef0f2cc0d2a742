# shellcheck shell=sh disable=SC2154 # The other scripts set the variables.
# While a move is unfinished, the target holds a function library that says when it last ran and from which servers.
# Only with that does a new run delete the target's keys unasked. Unlike a key, it outlasts a flush and is in no count.
claim_library=opsynth_migrate
claim_seconds=3600

# A source that has restarted may have lost keys which only the target still has.
source_id() { cut -d ' ' -f 4 "$work/sources" | sha256; }

claim_target() {
  code="#!lua name=$claim_library
server.register_function('$claim_library', function() return 'opsynth-migrate 1 $(source_id) $(now)' end)"
  while read -r _ host port _; do
    reply=$(ask "$host" "$port" FUNCTION LOAD REPLACE "$code" 2>&1) || fail "$host:$port answers: $reply"
  done <"$work/primaries"
}

release_target() {
  while read -r _ host port _; do
    reply=$(ask "$host" "$port" FUNCTION DELETE $claim_library 2>&1) ||
      case $reply in *'not found'*) ;; *) fail "$host:$port answers: $reply" ;; esac
  done <"$work/primaries"
}

is_target_claimed() {
  while read -r _ host port _; do
    claimed=$(ask "$host" "$port" FUNCTION LIST LIBRARYNAME $claim_library WITHCODE 2>&1 |
      sed -n "s/.*'opsynth-migrate 1 $(source_id) \([0-9]*\)'.*/\1/p")
    [ $(($(now) - ${claimed:-0})) -lt $claim_seconds ] || return
  done <"$work/primaries"
}
