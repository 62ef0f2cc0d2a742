# shellcheck shell=sh
# Follows the Secrets while the pod runs. Passwords pass through pipes and a volume in memory, never arguments.
#
# The files /secrets/password* are those of `default`, and /secrets/user-n-* those of line n of users.conf. A user with
# several files has exactly their passwords. One with a single file also keeps the earlier ones, which its clients
# may still use, since its Secret has no way to say otherwise.
# shellcheck source=server.sh
. /config/server.sh

# Lines of sha256sum: what is in force, which `opsynth valkey status` reads, and what is about to be.
taken=$run/state.passwords
offered=$run/state.passwords.new

digest_of() { sha256sum <"$1" | cut -c1-64; }

# As a quoted string in which no byte can end the value or the line.
escaped() { printf '"%s"' "$(od -An -v -tx1 "$1" | tr -d '\n' | sed 's/  */\\x/g')"; }

read_secrets() {
  secrets=
  for secret_file in /secrets/*; do
    [ -e "$secret_file" ] || continue
    read_text "$secret_file"
    secrets="$secrets$secret_file ${#text} $text"
  done
}

# Fails if nothing is new. The kubelet may swap the files at any moment, so they are read again after the digests.
find_new_passwords() {
  read_secrets
  read_text "$run/state.secrets"
  [ "$secrets" != "$text" ] || return
  found_secrets=$secrets
  : >>"$taken"
  (umask 077 && sha256sum /secrets/* >"$offered" && { [ ! -e /secrets/password ] || cat /secrets/password >"$run/password.new"; }) || return
  read_secrets
  [ "$secrets" = "$found_secrets" ]
}

note_passwords() { (umask 077 && printf %s "$found_secrets" >"$run/state.secrets") && mv "$offered" "$taken"; }

# is_listed PREFIX: whether that user has several files, or had until now.
is_listed() { [ "$(grep -c " /secrets/$1" "$offered")" -gt 1 ] || [ "$(grep -c " /secrets/$1" "$taken")" -gt 1 ]; }

# password_rules PREFIX: fails on an empty password. Only a spare may be empty.
password_rules() {
  awk -v prefix="/secrets/$1" -v empty="$(digest_of /dev/null)" 'index($2, prefix) == 1 {
      if ($1 != empty) printf " #%s", $1; else if ($2 !~ /-spare$/) exit 1
    }' "$offered"
}

print_users() {
  number=0
  while IFS= read -r line; do
    number=$((number + 1))
    rules=$(password_rules "user-$number-") || { log "the password of user $number in users is empty" >&2 && return 1; }
    printf '%s\n' "$line$rules"
  done </config/users.conf
}

# The rules of `default` and of the pods' own user, when the server starts.
own_login() {
  if [ -s "$run/password" ] && [ "${VALKEY_PASSWORD_OPTIONAL:-}" != true ]; then
    echo "#$(digest_of "$run/password")$(password_rules password)"
  else
    echo nopass
  fi
}

# The exporter reads this at each of its liveness probes, perhaps as another user.
tell_exporter() {
  od -An -v -tu1 "$run/password" | LC_ALL=C awk -v scheme="$([ "$VALKEY_TLS" = true ] && echo rediss || echo redis)" '
    BEGIN { printf "{\"%s://localhost:6379\":\"", scheme }
    { for (i = 1; i <= NF; i++) printf ($i < 32 || $i == 34 || $i == 92 ? "\\u%04x" : "%c"), $i + 0 }
    END { print "\"}" }' >"$run/exporter.new" && chmod 644 "$run/exporter.new" && mv "$run/exporter.new" "$run/exporter.json"
}

# take_first_passwords: before the server starts. The variable is newer than the files, if they differ.
take_first_passwords() {
  rm -f "$run/state.secrets"
  : >"$offered"
  found_secrets=
  read_secrets
  [ -z "$secrets" ] || until find_new_passwords; do sleep 1; done
  [ -e /secrets/password ] || return 0
  # shellcheck disable=SC2031 # This is the password from the environment, not the one that `send` sets.
  [ -n "${VALKEYCLI_AUTH:-}" ] || { log "the password in the Secret is empty" && return 1; }
  # shellcheck disable=SC2031
  (umask 077 && printf %s "$VALKEYCLI_AUTH" >"$run/password")
  # The user's own probes know no other.
  [ "${VALKEY_KEEPS_PASSWORD:-}" != true ] || echo " #$(digest_of "$run/password")" >"$run/state.kept"
}

# print_changes add|drop OWN_USER
print_changes() {
  {
    [ ! -e /secrets/password ] || [ "${VALKEY_PASSWORD_OPTIONAL:-}" = true ] || printf 'password %s\n' default "$2"
    awk '{ print "user-" NR "-", $2 }' /config/users.conf
  } | while read -r prefix name; do
    rules=$(password_rules "$prefix") || exit
    [ -n "$rules" ] || continue
    [ "$prefix" != password ] || rules=$rules$(cat "$run/state.kept" 2>/dev/null)
    if [ "$1" = add ]; then
      printf '%s\n' "ACL SETUSER $name$rules"
    elif is_listed "$prefix"; then
      printf '%s\n' "ACL SETUSER $name resetpass$rules"
    fi
  done
}

# change_passwords add|drop OWN_USER
change_passwords() {
  changes=$(print_changes "$@") || { log_once "a password in the Secret is empty, so the earlier ones stay" && return 1; }
  [ -z "$changes" ] || ! printf '%s\n' "$changes" | send self 2>&1 | awk '$0 != "OK" { bad = 1 } END { exit NR && !bad }'
}

# The way in which a server starts to log in with password.new.
switch_server() {
  [ "$(printf 'CONFIG SET primaryauth %s\n' "$(escaped "$run/password.new")" | send self 2>&1)" = OK ]
}

# follow_passwords OWN_USER SWITCH [AFTER]: the old ones go last, so that this pod can log in wherever it is cut short.
# AFTER runs once the new ones work, and again on each later attempt.
follow_passwords() {
  find_new_passwords || return 0
  change_passwords add "$1" || return
  ${3:-}
  if [ -e /secrets/password ] && ! cmp -s "$run/password.new" "$run/password"; then
    [ -s "$run/password.new" ] && $2 && mv "$run/password.new" "$run/password" || return
    tell_exporter
    is_listed password || log "the new password works beside the old one"
  fi
  change_passwords drop "$1" && note_passwords && log "the passwords in the Secrets are in force"
}
