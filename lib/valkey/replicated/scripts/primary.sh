# shellcheck shell=sh disable=SC2034,SC2154 # start.sh shares its variables.
# A primary serves while the Sentinels name it, or while no other member could have been promoted.
# shellcheck source=peers.sh
. /config/peers.sh

# How long it goes on without either.
lease_seconds=5

is_in() { case $2 in *",$1,"*) ;; *) return 1 ;; esac }

# `rivals` lists the members that Sentinel could promote, as in `,0,2,`. A member is one from the time that it follows
# until it is seen to be cold or gone. This sets `strays` to those that do not follow now.
count_rivals() {
  read_size
  strays='' words=$IFS IFS=,
  for number in ${my_followers#,}; do
    is_in "$number" "$rivals" || rivals=$rivals$number,
    [ "$number" -le "$last_member" ] || set_last_member "$number"
  done
  for number in ${rivals#,}; do
    is_in "$number" "$my_followers" || strays="$strays $number"
  done
  IFS=$words
}

dismiss_rivals() {
  for number in $(where 'role == "absent" || role == "replica" && standing == "cold"' number); do
    ! is_in "$number" "$rivals" || rivals=${rivals%%",$number,"*},${rivals#*",$number,"}
  done
  count_rivals
}

serve() {
  confirmed=$now adrift_since=$now
  [ "$standing" != serving ] || return 0
  # The clock keeps apart two members that were promoted from the same term, one after the other.
  clock=$(date +%s)
  term=$((clock > term ? clock : term + 1))
  become serving
  : >"$run/served"
  stood='' was_fenced=''
  publish 1 seen "$allow_writes" && log "serving as the primary" || standing=warm
}

fence_if_overdue() {
  read_clock
  [ "$standing" = serving ] && [ $((now - confirmed)) -ge $lease_seconds ] || return 0
  log "refusing writes: the Sentinels do not confirm this primary, and member$strays may have been promoted"
  standing=warm adrift_since=$now was_fenced=yes
  publish 100 seen "$refuse_writes" "$drop_clients" || standing=serving
}

# follow MEMBER HOST
follow() {
  log "following $VALKEY_NAME-$1"
  stood='' rivals='' followed=$2
  if [ "$standing" = cold ]; then set -- 0 hidden; else set -- 100 seen; fi
  publish "$1" "$2" "REPLICAOF $followed 6379" "$allow_writes" "$drop_clients"
}

# Whether a member has led since this one did, and has its keys although it does not serve now.
is_superseded() {
  [ "$standing" != serving ] || return
  [ -z "$(where "answers && term > $term" number)" ] || return 0
  [ "${was_fenced:-} $VALKEY_CLAIM" = 'yes true' ] && [ -n "$named" ] && [ "$named_epoch" != 0 ] &&
    [ -n "$(where "is_missing && role == \"absent\" && number == $named" number)" ]
}

tend_primary() {
  # If it follows the same member again, that is a new term.
  joined=
  if [ -z "$rivals" ]; then
    read_size
    promoted=$now rivals=,$(seq 0 "$last_member" | grep -vx "$member" | tr '\n' ,)
  fi
  count_rivals
  if [ "$standing" = serving ] && [ -z "$strays" ]; then
    serve
    return
  fi
  if [ "$standing" = serving ] || [ -n "$stood" ] || [ $((now - promoted)) -ge 4 ]; then is_new=; else is_new=yes; fi
  poll_sentinels $is_new
  if [ "$named" = "$member" ]; then
    was=$standing
    serve
    [ "$was" = serving ] || return 0
    # A replica that leaves says so for a moment only.
    [ "$strays" != "${surveyed_strays:-}" ] || [ $((round % 10)) = 0 ] || return 0
  elif [ -n "$named" ] && [ -n "$is_new" ]; then
    # The other Sentinels are about to hear of the promotion, and clients are waiting.
    is_woken=yes
    sleep 0.1
    return 1
  elif [ "$named_health" = up ] && [ "$named_epoch" != 0 ]; then
    # They have promoted another, so each further write would be lost.
    confirmed=$((now - lease_seconds))
  fi
  fence_if_overdue
  survey
  surveyed_strays=$strays
  dismiss_rivals
  if [ "$named" = "$member" ]; then
    return
  elif find_leader && { [ "$leader" = "$named" ] && [ "$named_health" = up ] || [ "$leader_term" -gt "$term" ]; }; then
    # What it took after the other was promoted is lost, so its keys are no longer fit to be promoted.
    become cold
    follow "$leader" "$(address_of "$leader")"
  elif [ -n "$stood" ] && [ -n "$named" ]; then
    # Sentinels have turned up, and the choice is theirs.
    publish 1 seen "REPLICAOF $nowhere"
    return 1
  elif is_superseded; then
    # The other cannot stand while there is a primary.
    log "stepping down, since another member may have newer keys"
    stood=
    become cold
    publish 0 hidden "REPLICAOF $nowhere"
    return 1
  elif [ -z "$strays" ] && { [ "$standing" = serving ] || [ -z "$named" ] || [ $((now - adrift_since)) -ge 15 ]; }; then
    serve
  else
    fence_if_overdue
    return 1
  fi
}
