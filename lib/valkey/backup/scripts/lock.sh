# shellcheck shell=sh disable=SC2154 # common.sh sets the other variables.
# One Job at a time for each cluster in a store. A Job writes its own lock first and looks for others second, so of two
# Jobs at least one sees the other. A lock holds the time of its last renewal, so that of a killed Job lapses.
locks=$CLUSTER/locks
lapse_seconds=120
renewer=

renew_lock() {
  now >"$work/lock.new" && store_write "$work/lock.new" "$locks/$POD_NAME" && mv "$work/lock.new" "$work/lock"
}

# Once a lock has lapsed, another Job may have come and gone.
has_lock() { [ $(($(now) - $(cat "$work/lock"))) -lt $((lapse_seconds - 30)) ]; }

need_lock() { has_lock || fail "The lock in $STORE/$locks could not be renewed in time"; }

# Removes the locks that have lapsed. If another is live, it takes back its own.
is_alone() {
  trouble="could not list $STORE/$locks"
  holders=$(store_list "$locks") || return
  for holder in $holders; do
    case $holder in "$POD_NAME" | *.part) continue ;; esac
    renewed=$(store_read "$locks/$holder" 2>/dev/null) || renewed=$(now)
    case $renewed in '' | *[!0-9]*) renewed=0 ;; esac
    if [ $(($(now) - renewed)) -gt $lapse_seconds ]; then
      store_remove "$locks/$holder"
    else
      store_remove "$locks/$POD_NAME"
      # Two Jobs that stepped back together must not return together.
      sleep "0.$(od -A n -N 1 -t u1 /dev/urandom | tr -d ' ' | tail -c 2)"
      # shellcheck disable=SC2034 # `await` reads it.
      trouble="the pod $holder is using the backups of $CLUSTER"
      return 1
    fi
  done
}

try_lock() {
  # On a claim that a killed Job has filled, that Job's lock makes room for this one.
  renew_lock || { is_alone 2>/dev/null; renew_lock; } ||
    fail "Could not write to $STORE/$CLUSTER; check that the store exists, has room and lets the Job write"
  is_alone
}

lock() {
  await try_lock
  # Its removal ends the renewals. A signal would not do, since a shell that has only just been forked can lose one.
  : >"$work/lock.wanted"
  while [ -e "$work/lock.wanted" ] && has_lock; do
    [ $(($(now) - $(cat "$work/lock"))) -lt 20 ] || renew_lock
    sleep 1
  done >/dev/null 2>&1 &
  renewer=$!
}

unlock() {
  [ -n "$renewer" ] || return 0
  rm "$work/lock.wanted"
  wait "$renewer"
  store_remove "$locks/$POD_NAME"
}
