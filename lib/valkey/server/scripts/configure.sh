# shellcheck shell=sh
# Adds what only the pod knows to valkey.conf. Passwords pass through pipes and a volume in memory, never arguments.
# shellcheck source=server.sh
. /config/server.sh

digest_of() { sha256sum <"$1" | cut -c1-64; }

# As a quoted string in which no byte can end the value or the line.
escaped() { printf '"%s"' "$(od -An -v -tx1 "$1" | tr -d '\n' | sed 's/  */\\x/g')"; }

# Line n of users.conf takes its passwords from the files /secrets/user-n-*.
print_users() {
  number=0
  while IFS= read -r line; do
    number=$((number + 1))
    for file in "/secrets/user-$number-"*; do
      [ -e "$file" ] || continue
      [ -s "$file" ] || { log "the password of user $number in users is empty" >&2 && return 1; }
      line="$line #$(digest_of "$file")"
    done
    printf '%s\n' "$line"
  done </config/users.conf
}

# write_configuration REPLICATION_USER [RULES]: lines of input are added. That user is off unless its rules turn it on.
# shellcheck disable=SC2031 # This is the password from the environment, not the one that `send` sets.
write_configuration() (
  umask 077
  [ -n "$domain" ] || { log "/etc/hosts lacks the full name of $POD_NAME" && exit 1; }
  login=nopass
  replication_password=none
  if [ -e /secrets/password ]; then
    [ -n "${VALKEYCLI_AUTH:-}" ] || { log "the password in the Secret is empty" && exit 1; }
    printf %s "$VALKEYCLI_AUTH" >"$run/password"
    login="#$(digest_of "$run/password")"
    replication_password=$(escaped "$run/password")
  fi
  {
    cat /config/valkey.conf -
    echo "user default on $login ~* &* +@all"
    echo "user $1 off $login ~* &* +@all ${2:-}"
    echo "primaryuser $1"
    printf 'primaryauth %s\n' "$replication_password"
    print_users
  } >"$run/valkey.conf"
)

# accept_new_password REPLICATION_USER: a changed Secret adds its password to the old one, so that the rollout which
# drops the old one can proceed.
accept_new_password() {
  [ -s /secrets/password ] && ! cmp -s /secrets/password "$run/password" || return 0
  cp /secrets/password "$run/password.new" || return
  digest=$(digest_of "$run/password.new")
  accepted=$(
    send self 2>&1 <<COMMANDS | grep -c '^OK'
ACL SETUSER default #$digest
ACL SETUSER $1 #$digest
CONFIG SET primaryauth $(escaped "$run/password.new")
COMMANDS
  )
  [ "$accepted" = 3 ] && mv "$run/password.new" "$run/password" && log "the new password works beside the old one"
}

# Setting one of the TLS files makes the server read all of them again.
reload_certificate() {
  [ "$VALKEY_TLS" = true ] || return 0
  cat /tls/ca.crt /tls/tls.crt >"$run/state.offered"
  cmp -s "$run/state.offered" "$run/state.loaded" && return
  order self CONFIG SET tls-cert-file /tls/tls.crt && mv "$run/state.offered" "$run/state.loaded"
}
