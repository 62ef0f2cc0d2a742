# shellcheck shell=sh disable=SC2034 # The other scripts read these variables.
# How a server's agent asks the Sentinels and the other servers.
# shellcheck source=member.sh
. /config/member.sh

# Sets `named` to the member that two Sentinels call the primary, or to nothing. `named_health` is `down` only if both
# say so. `named_epoch` is 0 if they have only assumed it. It does not wait for the third if two agree.
# With an argument it does not even if they differ, and takes the word of the one that names another member.
poll_sentinels() {
  read -r named named_health named_epoch <<VERDICT
$(
    { for number in 0 1 2; do ask_sentinel $number & done; } 2>/dev/null | {
      views=
      while read -r _ choice health epoch; do
        case $views in
          *" $choice:down "*) echo "$choice $health $epoch" && break ;;
          *" $choice:up "*) echo "$choice up $epoch" && break ;;
        esac
        [ "$choice" = "$member" ] || other=$choice
        [ -z "$views" ] || [ $# = 0 ] || { echo "$other up $epoch" && break; }
        views="$views $choice:$health "
      done
    }
  )
VERDICT
}

# The size in the ConfigMap can be a minute old, and falls before the pods have gone. So this remembers the last
# member that may exist, until it is seen not to.
read_size() {
  read -r replicas </config/replicas
  [ "${last_member:=0}" -ge "${replicas:=0}" ] || set_last_member "$replicas"
}

set_last_member() { last_member=$1 && write_note; }

# A member that is being scaled away may have lost its Service while it still has the keys.
address_of() {
  if [ "$(ask_server "$(server_host "$1")")" = absent ]; then echo "$VALKEY_NAME-$1.$domain"; else server_host "$1"; fi
}

# Only the name of the pod itself tells that there is none. It also outlives a Service that is pruned before its pod.
ask_member() {
  answer=$(ask_server "$(server_host "$1")")
  case $answer in silent | absent) answer=$(ask_server "$VALKEY_NAME-$1.$domain") ;; esac
  echo "$1 $answer"
}

# Sets `peers` to a line for each other member: its number, and the line of server.awk. One past the last is tried too.
survey() {
  read_size
  peers=$(
    for number in $(seq 0 $((last_member + 1))); do [ "$number" = "$member" ] || ask_member "$number" & done
    wait
  )
  if [ -n "$(where "answers && number > $last_member" number)" ]; then
    set_last_member $((last_member + 1))
    survey
  elif [ "$last_member" -gt "$replicas" ] && [ -n "$(where "role == \"absent\" && number == $last_member" number)" ]; then
    set_last_member $((last_member - 1))
  fi
}

# where CONDITION FIELDS: awk expressions over `peers`. `is_missing` holds for a member that should answer and does not.
where() {
  echo "$peers" | awk -v me="$member" -v replicas="$replicas" -v last="$last_member" 'NF {
      number = $1; role = $2; link = $3; upstream = $4; offset = $5; standing = $7; term = $8; led = $9; stay = $10
      answers = NF > 2; is_serving = role == "primary" && standing == "serving"
      is_missing = !answers && number <= (role == "absent" ? replicas : last)
      if ('"$1"') print '"$2"'
    }'
}

# Sets `leader` and `leader_term` to the serving primary of the newest term, if it may be followed.
find_leader() {
  read -r leader_term leader <<LEADER
$(where is_serving 'term, number' | sort -n | tail -n 1)
LEADER
  [ -n "$leader" ] && { [ "$leader" = "$named" ] || [ "$named_health" != up ] || [ "$named" = "$member" ]; }
}
