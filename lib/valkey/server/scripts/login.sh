# shellcheck shell=sh
# The password with which this pod logs in. The container's own variable keeps the one that it started with.

# read_text FILE: sets `text` to its exact content, or to nothing. It starts no process, so every round can afford it.
read_text() {
  text='' text_line=''
  [ -e "$1" ] || return 0
  while IFS= read -r text_line; do
    text="$text$text_line
"
  done <"$1"
  text=$text$text_line
}

use_password() {
  read_text /run/valkey/password
  [ -z "$text" ] || export VALKEYCLI_AUTH="$text"
}
