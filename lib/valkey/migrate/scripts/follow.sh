# shellcheck shell=sh disable=SC2154,SC2034 # The scripts share variables.
# Copies again each key that has changed. Unlike replaying commands, that works between any versions and any shapes.

check_listeners() {
  [ ! -e "$work/lost" ] || fail "$(cat "$work/lost")"
  for listener in $listeners; do kill -0 "$listener" 2>/dev/null || fail "Lost the source's changes"; done
  [ -e "$work/news.emptied" ] || return 0
  # The target may now have the only copy.
  release_target
  aftermath='The target keeps its keys; run the plan again with --param existing=flush to replace them.'
  fail 'A database of the source was flushed or swapped'
}

collect_changes() {
  check_listeners
  set -- "$work/changes.$number/"*
  [ -e "$1" ] || return 0
  cat "$@" >>"$work/changed.$number" && rm "$@" || fail 'Could not save the names of changed keys'
}

has_heard() { read -r heard <"$work/offset.$number" && [ "$heard" -ge "$1" ]; }

# Afterwards the target has every write that this primary had taken before.
catch_up() {
  await try_source "$work/reply" INFO replication
  goal=$(field master_repl_offset <"$work/reply")
  until has_heard "$goal"; do
    check_listeners
    sleep 0.05
  done
  collect_changes
  [ -s "$work/changed.$number" ] || return 0
  sort -u -o "$work/changed.$number" "$work/changed.$number" &&
    awk -v stem="$work/names." 'NR % 2000 == 1 { if (file) close(file); file = stem NR } { print >file }' "$work/changed.$number" &&
    rm "$work/changed.$number" || fail 'Could not sort the names of changed keys'
  # The stream does not say which database was selected before it was joined.
  find_databases
  for names in "$work/names."*; do
    for each_database in $known_databases; do
      cp "$names" "$work/unfinished" || fail 'Could not save the names of changed keys'
      copy_unfinished "$each_database"
    done
    rm "$names"
  done
  await_senders
}

# Sets `round_started` and `round_time`.
run_round() {
  read_clock
  round_started=$clock due=$((clock + 500))
  each_source catch_up
  if [ -e "$work/news.functions" ]; then
    rm "$work/news.functions"
    read_functions
    send_functions
  fi
  read_clock
  round_time=$((clock - round_started))
}

is_approved() { [ -e "$work/approved" ]; }

# The source gets at least as much time without these reads as with them.
rest() {
  until is_approved; do
    sleep 0.1
    read_clock
    [ $((clock - round_started)) -lt $((round_time * 2 + 20)) ] || break
  done
}

show_lag() {
  [ "$clock" -ge "$next_line" ] || return 0
  log "$(date -u +%T) Following, at most $((lag / 100)).$((lag % 100 / 10)) s behind the source; $copied changed keys copied again"
  next_line=$((clock + 500)) lag=0
}

follow_until_approved() {
  is_copied=true copied=0 lag=0 next_line=0
  # The first round makes up for the whole copy.
  run_round
  until is_approved; do
    earlier=$round_started
    run_round
    [ $((clock - earlier + 9)) -le "$lag" ] || lag=$((clock - earlier + 9))
    show_lag
    [ -e "$work/following" ] || : >"$work/following"
    look_around_sometimes
    rest
  done
}

cut_over() {
  # From here on clients may write to the target, and no later run may delete that unasked.
  is_released=true
  aftermath='The cut-over is not complete, so keep the clients on the source. To start again, pass --param existing=flush.'
  release_target
  until note_writes "$work/writes" && run_round && verify_counts; do
    [ "$clock" -lt "$next_line" ] || { log "$(date -u +%T) Waiting for the source's writers to stop" && next_line=$((clock + 200)); }
    sleep 0.2
  done
}
