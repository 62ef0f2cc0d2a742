# shellcheck shell=sh disable=SC2034 # The other scripts read these variables.
# What a server's agent knows of itself, and what it tells the others.
#
#   standing  `cold` until the server has copied a serving primary, `warm` from then on, and `serving` while it is the
#             primary that takes clients. Sentinel never picks a cold server.
#   term      Grows with each new primary. A replica takes it over once it has that primary's keys.
#   led       1 if the files on disk are the log of that term's primary, which no replica's files can be ahead of.
#   stay      `staying`, or `leaving` after SIGTERM. yield.sh has one more.
# shellcheck source=store.sh
. /config/store.sh
# shellcheck source=disk.sh
. /config/disk.sh

member=${POD_NAME##*-}
# This is a stored format: `opsynth-member 1 TERM LED OFFSET LAST_MEMBER`.
note=/data/opsynth-member
# No server listens on port 0.
nowhere='127.0.0.1 0'
hidden='-ping -replicaof -slaveof'

# Sets the my_ variables from the server's own word.
look() {
  read -r my_role my_link my_upstream my_offset my_followers my_standing _ _ my_stay <<REPORT
$(printf '%s\n' 'INFO persistence replication' 'CONFIG GET cluster-announce-human-nodename' | send self 2>&1 | server_report)
REPORT
  [ -n "$my_standing" ]
}

# Keys without a note, as in a snapshot that someone has put there, still count for more than none.
read_note() {
  standing=cold stay=staying term=0 led=0 noted_offset=0
  has_data || { discard_data && return; }
  term=1
  [ -s $note ] && read -r _ _ term led noted_offset last_member <$note || return 0
  # A snapshot can be much older than the note, and knows its own offset.
  has_log || led=0 noted_offset=0
}

write_note() {
  case $standing in cold) return ;; warm) line="$term 0 $my_offset" ;; serving) line="$term 1 $my_offset" ;; esac
  line="$line $last_member"
  [ "$line" != "${noted_line:-}" ] || return 0
  echo "opsynth-member 1 $line" >$note.new && mv $note.new $note && noted_line=$line
}

set_word() { word=$standing-$term-$led-$noted_offset-$stay; }

# publish PRIORITY SEEN [COMMAND…]: tells the others, after those commands. Sentinel prefers the lowest priority but 0,
# and counts a server as down while it may not PING it. It learns both late, so it may not promote a hidden server
# either. The proxy sends clients only where it may ask for the ROLE.
publish() {
  if [ "$2" = seen ]; then rights='+ping +replicaof +slaveof'; else rights=$hidden; fi
  if [ "$standing" = serving ]; then rights="$rights +role"; else rights="$rights -role"; fi
  set_word
  announcement="CONFIG SET replica-priority $1 cluster-announce-human-nodename $word
ACL SETUSER $own_user $rights"
  shift 2
  [ $# != 0 ] || [ "$announcement" != "${announced:-}" ] || return 0
  reply=$(printf '%s\n' "$@" "$announcement" | send self 2>&1 | grep -v -e '^OK' -e '^[0-9]*$')
  announced=
  [ -z "$reply" ] && announced=$announcement || { log_once "the server answers: $reply" && return 1; }
}

# become STANDING: from here on, the server's memory says more than the note did.
become() {
  standing=$1 led=0 noted_offset=0
  write_note
}

# A primary needs more replicas than there can be, and so refuses writes. The user's own settings are put back after.
refuse_writes='CONFIG SET min-replicas-to-write 100000 min-replicas-max-lag 10'
allow_writes="CONFIG SET $(awk '
  BEGIN { count = 0; lag = 10 }
  /^min-(replicas|slaves)-to-write / { count = $2 }
  /^min-(replicas|slaves)-max-lag / { lag = $2 }
  END { print "min-replicas-to-write", count, "min-replicas-max-lag", lag }' /config/valkey.conf)"
drop_clients='CLIENT KILL TYPE normal
CLIENT KILL TYPE pubsub'
