#!/bin/sh
# Comes before each check. It defines `ask`, which sends one command to this container's server, and `fail`.
# The first argument is `port=N`, or `port=auto` to take the port from the environment.
# The kubelet rewrites two dollar signs in a row, and a variable's name in a command substitution: use neither.

fail() {
  printf '%s\n' "$1"
  exit 1
}

cli=$(command -v valkey-cli || command -v redis-cli) || fail 'this image has neither valkey-cli nor redis-cli'

# A Service named `redis` makes Kubernetes set REDIS_PORT to a URL, so only a number counts.
for port in "${1#port=}" "$SENTINEL_PORT" "$REDIS_PORT" "$VALKEY_PORT" 6379; do
  case $port in
    '' | *[!0-9]*) ;;
    *) break ;;
  esac
done

# The Redis images write the password into a configuration file, which drops the line end that a Secret often has.
password=${REDIS_PASSWORD%"${REDIS_PASSWORD##*[![:space:]]}"}
password=${VALKEYCLI_AUTH:-${REDISCLI_AUTH:-${password:-$VALKEY_PASSWORD}}}
unset VALKEYCLI_AUTH REDISCLI_AUTH
# Every version of both clients reads this variable, and it does not show in a list of processes.
[ -z "$password" ] || export REDISCLI_AUTH="$password"

ask() {
  [ -z "$password" ] || [ -z "$VALKEY_USER" ] || set -- --user "$VALKEY_USER" "$@"
  if [ -n "$VALKEY_TLS_ARGS" ]; then
    # shellcheck disable=SC2086 # It holds several arguments.
    set -- $VALKEY_TLS_ARGS "$@"
  elif [ "$TLS_MODE" = true ]; then
    if [ -n "$REDIS_TLS_CA_CERT" ]; then set -- --cacert "$REDIS_TLS_CA_CERT" "$@"; else set -- --insecure "$@"; fi
    set -- --tls --cert "$REDIS_TLS_CERT" --key "$REDIS_TLS_CERT_KEY" "$@"
  fi
  # The client exits with 0 after an error reply and carries on after a failed login, so callers judge the text.
  "$cli" -h 127.0.0.1 -p "$port" "$@" 2>&1 | tr -d '\r'
}
