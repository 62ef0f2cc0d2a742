#!/bin/sh
# Pins the scripts and the configuration for the life of the pod, so that a container which restarts in the middle of
# a rollout still runs what its pod was made for.
set -eu

is_current() { [ "$(cat /config/revision)" = "$VALKEY_REVISION" ]; }

if [ ! -d /run/valkey/pinned ]; then
  # The ConfigMap can arrive after the pod. It never will for a removed shard, or after `kubectl rollout undo`.
  trap 'exit 0' TERM
  waited=0
  until is_current || [ $waited -ge 90 ]; do
    [ $waited -gt 0 ] || echo "opsynth: waiting for revision $VALKEY_REVISION of the ConfigMap"
    waited=$((waited + 1))
    sleep 1
  done
  mkdir -p /run/valkey/pinning
  cp -f /config/* /run/valkey/pinning
  # The kubelet writes the pod's full name here, whatever the DNS suffix of the Kubernetes cluster is.
  sed -n "s/.*[[:space:]]$POD_NAME\.\([^[:space:]]*\).*/\1/p" /etc/hosts >/run/valkey/pinning/domain
  [ -s /run/valkey/pinning/domain ] || { echo "opsynth: /etc/hosts lacks the full name of $POD_NAME" && exit 1; }
  mv /run/valkey/pinning /run/valkey/pinned
fi
exec sh /run/valkey/pinned/main.sh
