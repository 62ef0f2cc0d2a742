# shellcheck shell=sh
# Adds what only the pod knows to valkey.conf.
# shellcheck source=settings.sh
. /config/settings.sh

# write_configuration REPLICATION_USER [RULES]: lines of input are added. That user is off unless its rules turn it on.
write_configuration() (
  umask 077
  [ -n "$domain" ] || { log "/etc/hosts lacks the full name of $POD_NAME" && exit 1; }
  take_first_passwords || exit
  login=$(own_login)
  replication_password=none
  if [ -e /secrets/password ]; then
    replication_password=$(escaped "$run/password")
    tell_exporter
  fi
  {
    cat /config/valkey.conf -
    echo "user default on $login ~* &* +@all"
    echo "user $1 off $login ~* &* +@all ${2:-}"
    echo "primaryuser $1"
    printf 'primaryauth %s\n' "$replication_password"
    print_users
  } >"$run/valkey.conf" || exit
  note_passwords
  add_first_settings
)

# Setting one of the TLS files makes the server read all of them again.
reload_certificate() {
  [ "$VALKEY_TLS" = true ] || return 0
  cat /tls/ca.crt /tls/tls.crt >"$run/state.offered"
  cmp -s "$run/state.offered" "$run/state.loaded" && return
  order self CONFIG SET tls-cert-file /tls/tls.crt && mv "$run/state.offered" "$run/state.loaded"
}
