# shellcheck shell=sh disable=SC2086 # TLS_ARGUMENTS holds several.
# Asks a primary's own agent to hand over, and waits until it has. The kubelet rewrites two dollar signs in a row.
conclude() { echo "$*" | tee /dev/termination-log; }
fail() { conclude "$*" && exit 1; }
ask() { timeout 10 valkey-cli -t 5 --user default $TLS_ARGUMENTS -h "$@" 2>&1 | tr -d '\r'; }
setting() { ask "$1" CONFIG GET "$2" | sed -n 2p; }
field() { echo "$info" | sed -n "s/^$1://p"; }

# A NetworkPolicy lets a new pod in only once its enforcer has heard of it.
first=$VALKEY_HOST deadline=$(($(date +%s) + 30))
[ -z "$PRIMARY" ] || first=$PRIMARY.$POD_DOMAIN
while ask "$first" PING | grep -Eq 'refused|timed out|No route' && [ "$(date +%s)" -lt $deadline ]; do sleep 1; done

pod=$PRIMARY
if [ -z "$pod" ]; then
  pod=$(setting "$VALKEY_HOST" replica-announce-ip | cut -d . -f 1)
  [ -n "$pod" ] || fail "$VALKEY_HOST leads to no primary: $(ask "$VALKEY_HOST" PING)"
fi
host=$pod.$POD_DOMAIN
info=$(ask "$host" INFO replication)
[ -n "$(field role)" ] || fail "The pod $pod is no server of this store, or does not answer: $(echo "$info" | head -n 1)"
[ "$(field role)" = master ] || { conclude "$pod is a replica already." && exit; }
echo "$info" | grep -q '^slave[0-9]*:.*state=online' || fail "$pod has no replica that is in sync, and stays the primary."

for round in $(seq 0 89); do
  if [ $((round % 30)) = 0 ]; then
    word=$(setting "$host" cluster-announce-human-nodename)
    case $word in
      '' | *-leaving | *-yielding) ;;
      *) ask "$host" CONFIG SET cluster-announce-human-nodename "$(echo "$word" | sed 's/-staying$//')-yielding" >/dev/null ;;
    esac
  fi
  sleep 1
  info=$(ask "$host" INFO replication)
  [ "$(field role) $(field master_link_status)" != 'slave up' ] || { conclude "$pod has handed over, and follows $(field master_host)." && exit; }
done
fail "$pod has not handed over in 90 seconds, or does not follow yet; its log says why."
