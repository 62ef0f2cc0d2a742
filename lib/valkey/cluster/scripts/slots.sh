# shellcheck shell=sh
# Gives every shard its share of the slots. Pods learn of a new size at different times, so each acts only for its
# own shard: one with too few slots takes some, and one that is to go gives its own away.
# shellcheck source=common.sh
. /config/common.sh

# Few enough that a handover never waits long for a migration.
batch=1024

share_of() { echo $((all_slots / shards + ($1 < all_slots % shards))); }

least() { printf '%s\n' "$@" | sort -n | head -n 1; }

# last_slots RANGES COUNT: that many from the end, as pairs of first and last slot.
last_slots() {
  echo "$1" | awk -F '[-,]' -v count="$2" '{
    for (i = NF; i > 1 && count > 0; i -= 2) {
      first = $i - count + 1 > $(i - 1) ? $i - count + 1 : $(i - 1)
      count -= $i - first + 1
      pairs = first " " $i " " pairs
    }
    print pairs
  }'
}

# copy_functions SOURCE TARGET TARGET_SLOTS: clients load libraries only into the primaries of that day, and slots move
# without them. What a node without slots has may have been deleted everywhere else.
copy_functions() {
  send "$1" -D '' FUNCTION DUMP >"$run/state.functions" </dev/null || return
  send "$2" -D '' FUNCTION DUMP </dev/null | cmp -s - "$run/state.functions" && return
  policy=REPLACE
  [ "$3" != 0 ] || policy=FLUSH
  reply=$(send "$2" -X dump FUNCTION RESTORE dump $policy <"$run/state.functions" 2>&1)
  [ "$reply" = OK ] || { log_once "$2 did not take the function libraries of $1: $reply" && return 1; }
}

# migrate SOURCE RANGES COUNT TARGET: only starts it. A migration is atomic, and a failed one changes nothing.
migrate() {
  pairs=$(last_slots "$2" "$3")
  ask "$4" && copy_functions "$1" "$4" "$peer_slots" && log_in_to "$1" "$peer_shard" || return
  # shellcheck disable=SC2086 # Each number is an argument.
  order "$1" CLUSTER MIGRATESLOTS SLOTSRANGE $pairs NODE "$peer_id" && log "moving $3 slots from $1 to $peer_id"
}

# Forms a new cluster, and replaces a shard whose every copy is lost. One pod does this, and only for slots of which
# no pod knows an owner: a pod that is silent might have their keys.
assign_free_slots() {
  [ "$shard-$member" = 0-0 ] && [ "$my_assigned" -lt $all_slots ] || return 0
  unsettled
  views=
  takers=
  fallback=
  for each_shard in $(seq 0 $((shards - 1))); do
    taker=
    has_slots=
    for each_member in $(seq 0 "$replicas"); do
      ask_pod "$each_shard" "$each_member" && [ "$peer_leaving" = staying ] || return 0
      views="$views$peer_nodes
"
      [ "$peer_slots" = 0 ] || has_slots=yes fallback=$peer_ip
      [ "$peer_role" = replica ] || taker=${taker:-$peer_ip}
    done
    [ -n "$has_slots" ] || takers="$takers${taker:+ }$taker"
  done
  echo "$views" | awk -v takers="${takers:-$fallback}" -v all=$all_slots -f /config/free-slots.awk |
    while read -r taker pairs; do
      [ -z "$takers" ] || [ -z "$fallback" ] || copy_functions "$fallback" "$taker" 0
      # shellcheck disable=SC2086 # Each number is an argument.
      order "$taker" CLUSTER ADDSLOTSRANGE $pairs && log "gave the free slots $pairs to $taker"
    done
}

take_slots() {
  wanted=$(($(share_of "$shard") - my_slots))
  [ $wanted -gt 0 ] || return 0
  unsettled
  # Keys must not move to where they would have no replica.
  [ "$replicas" = 0 ] || [ "$my_followers" -gt 0 ] || return 0
  [ "$replicas" != 0 ] || [ "$member" = 0 ] || return 0
  allow_replication
  for donor in $(where 'up && !mate && shard >= 0 && shard < shards && slots > int(16384 / shards)' 'slots, ip' |
    sort -rn | cut -d ' ' -f 2); do
    ask "$donor" && [ "$peer_leaving" = staying ] && [ "$peer_migrations" = 0 ] || continue
    spare=$((peer_slots - $(share_of "$peer_shard")))
    [ $spare -gt 0 ] && [ ! -e "$run/state.leaving" ] || continue
    migrate "$donor" "$peer_ranges" "$(least "$wanted" "$spare" $batch)" self
    return
  done
}

# Sets `receivers` to the count of primaries that stay, and the receiver_ variables to the one with the fewest slots.
find_receivers() {
  receivers=0
  receiver_slots=$all_slots
  for candidate in $(where 'up && !mate && role == "primary" && shard >= 0 && shard < shards' ip); do
    ask "$candidate" && [ "$peer_role" = primary ] && [ "$peer_leaving" = staying ] || continue
    [ "$peer_slots" -gt 0 ] || [ "$peer_followers" -gt 0 ] || continue
    receivers=$((receivers + 1))
    [ "$peer_slots" -le "$receiver_slots" ] || continue
    receiver=$candidate receiver_slots=$peer_slots receiver_migrations=$peer_migrations
  done
  [ $receivers -gt 0 ]
}

# After `find_receivers`.
give_slots() {
  [ "$receiver_migrations" = 0 ] || return 0
  room=$(((all_slots + receivers - 1) / receivers - receiver_slots))
  migrate self "$my_ranges" "$(least "$my_slots" $room $batch)" "$receiver"
}

balance() {
  [ "$my_role" = primary ] && [ "$my_state" = ok ] || return 0
  [ "$my_migrations" = 0 ] || { unsettled && return; }
  rival=$(where "mate && up && slots > 0 && (member < $member || $my_slots == 0)" ip | head -n 1)
  if [ -n "$rival" ]; then
    # Two primaries in one shard: the later member empties itself, and then becomes a replica.
    unsettled
    [ "$my_slots" = 0 ] || migrate self "$my_ranges" "$(least "$my_slots" $batch)" "$rival"
  elif [ "$shard" -lt "$shards" ]; then
    take_slots
  elif [ "$my_slots" -gt 0 ]; then
    unsettled
    find_receivers && give_slots
  else
    log_once "this shard is drained; its StatefulSet $cluster-$shard can be deleted"
  fi
}
