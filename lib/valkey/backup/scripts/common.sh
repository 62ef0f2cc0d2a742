# shellcheck shell=sh disable=SC2034 # The other scripts read these variables.
# What every Job starts with. Each step checks its own outcome, since `set -e` lapses inside conditions and pipes.
set -u
export LC_ALL=C
work=${WORK_DIR:-/work}
# Follows the message of a failure: what state things are left in.
aftermath=

# Not echo, which in dash would turn the escapes in a key's name into bytes.
log() { printf '%s\n' "$*"; }

# The plan runner shows this, and keeps it in the plan's status.
conclude() {
  log "$*"
  log "$*" >"${RESULT_FILE:-/dev/termination-log}"
}

fail() {
  case $* in *\?) stop= ;; *) stop=. ;; esac
  conclude "$*$stop${aftermath:+ $aftermath}" >&2
  exit 1
}

# counted NUMBER NOUN [PLURAL]
counted() { if [ "$1" = 1 ]; then log "1 $2"; else log "$1 ${3:-$2s}"; fi; }

now() { date +%s; }

sha256() { sha256sum | cut -d ' ' -f 1; }

# field NAME: one value from the reply to INFO.
field() { tr -d '\r' | sed -n "s/^$1://p"; }

# total EXPRESSION FILE: an awk expression, added up over the lines.
total() { awk '{ sum += '"$1"' } END { printf "%.0f\n", sum }' "$2"; }

# Whether the lists of ranges on the input, such as 0-99,120, hold each slot exactly once.
covers_all_slots() {
  tr ',' '\n' | sort -n | awk -F - '
    $0 !~ /^[0-9]+(-[0-9]+)?$/ || $1 != expected + 0 || $NF < $1 { broken = 1 }
    { expected = $NF + 1 }
    END { exit broken || expected != 16384 }'
}

trap 'fail "The Job was stopped"' TERM INT
