# shellcheck shell=sh disable=SC2154 # The other scripts set the variables.
# Reads a primary's replication stream, from now on and with no snapshot, only to learn which keys change.
# A listener leaves their names in the folder `changes.N`, and after that its offset in `offset.N`.
listeners=

# Sets `replication_id`, `offset` and `oldest`.
read_offsets() {
  reply=$(ask_source INFO replication 2>&1) || return
  read -r replication_id offset oldest <<FIELDS
$(echo "$reply" | awk -F '[:\r]' '{ field[$1] = $2 }
  END { print field["master_replid"], field["master_repl_offset"], field["repl_backlog_active"] == 1 ? field["repl_backlog_first_byte_offset"] : "" }')
FIELDS
}

# valkey-cli drops the first line of a stream that goes on, so it is asked for the line break before an offset too.
can_attach_at() { [ -n "$oldest" ] && [ $(($1 - 1)) -ge "$oldest" ]; }

end_client() {
  kill "$1" 2>/dev/null
  wait "$1" 2>/dev/null
}

# attach FILE OFFSET: sets `attached` to the process that prints the commands after that offset.
attach() {
  : >"$1"
  : >"$1.log"
  become_client "$source_host" "$source_port" PSYNC "$replication_id" $(($2 - 1)) >"$1" 2>"$1.log" </dev/null &
  attached=$!
  while [ ! -s "$1.log" ] && kill -0 "$attached" 2>/dev/null; do sleep 0.02; done
  grep -q CONTINUE "$1.log" && return
  end_client "$attached"
  return 1
}

# A primary that has had no replica keeps no stream. One that asks for none of the keys starts it, within about 10 s.
start_stream() {
  read_offsets || fail "The source $source_host:$source_port answers: $reply"
  can_attach_at "$offset" && return
  become_client "$source_host" "$source_port" --replica >/dev/null 2>"$work/error" </dev/null &
  starter=$!
  until read_offsets && can_attach_at "$offset"; do
    kill -0 "$starter" 2>/dev/null || cannot_follow "$work/error"
    sleep 0.2
  done
  end_client "$starter"
}

cannot_follow() {
  fail "The source $source_host:$source_port takes no replica: $(tr -d '\r' <"$1" | tail -n 1). Allow PSYNC, SYNC and REPLCONF, or remove migrateFrom.follow"
}

lose_stream() {
  echo "Lost the changes of $source_host:$source_port: $1" >"$work/lost.part.$number"
  mv "$work/lost.part.$number" "$work/lost"
  exit 1
}

digest() {
  size=$(wc -c <"$feed")
  [ "$size" -gt "$digested" ] || return 0
  read -r text stream news <<COUNTS
$(tail -c +$((digested + 1)) "$feed" |
    awk -v bytes=$((size - digested)) -v keys="$feed.keys" -f "$scripts/changes.awk" "$work/places.$number" -)
COUNTS
  [ -n "$stream" ] || lose_stream 'they could not be read'
  digested=$((digested + text)) reached=$((reached + stream)) digests=$((digests + 1))
  [ ! -e "$feed.keys" ] || mv "$feed.keys" "$work/changes.$number/$digests" || lose_stream 'they could not be saved'
  for each in $news; do : >"$work/news.$each"; done
  echo "$reached" >"$work/offset.$number"
}

reconnect() {
  digest
  deadline=$(($(now) + PATIENCE_SECONDS))
  while :; do
    if read_offsets; then
      [ "$replication_id" = "$followed_id" ] || lose_stream 'it has restarted or is no longer the primary'
      can_attach_at "$reached" || lose_stream 'the connection broke for too long; raise its repl-backlog-size'
      attach "$feed" "$reached" && break
    fi
    [ "$(now)" -lt "$deadline" ] || lose_stream 'it does not answer'
    sleep 1
  done
  client=$attached digested=0
}

# valkey-cli acknowledges nothing, so a primary drops it after its repl-timeout. The next connection overlaps with it.
renew() {
  successor=$work/feed.$number.$((renewals % 2))
  read_offsets && [ "$replication_id" = "$followed_id" ] && attach "$successor" "$offset" || return 0
  until digest && [ "$reached" -ge "$offset" ]; do
    kill -0 "$client" 2>/dev/null || { end_client "$attached"; return; }
    sleep 0.1
  done
  end_client "$client"
  feed=$successor client=$attached digested=0 reached=$offset renewals=$((renewals + 1))
}

listen() {
  trap 'kill $client $attached 2>/dev/null' EXIT
  trap exit TERM
  followed_id=$replication_id feed=$work/feed.$number.1 reached=$offset digested=0 digests=0 renewals=0 client=
  attach "$feed" "$offset" || { attached= && exit 1; }
  client=$attached
  echo "$reached" >"$work/offset.$number"
  read_clock
  renewed=$clock
  while sleep 0.2; do
    if kill -0 "$client" 2>/dev/null; then digest; else reconnect; fi
    read_clock
    [ $((clock - renewed)) -ge $((${RENEW_SECONDS:-20} * 100)) ] || continue
    renewed=$clock
    renew
  done
}

start_listener() {
  run_read "$work/places.$number" places 0
  start_stream
  mkdir "$work/changes.$number"
  listen &
  listeners="$listeners $!"
  until [ -s "$work/offset.$number" ]; do
    kill -0 $! 2>/dev/null || cannot_follow "$work/feed.$number.1.log"
    sleep 0.05
  done
}

stop_listeners() {
  for listener in $listeners; do end_client "$listener"; done
  listeners=
}
