#!/bin/sh
# The main process of the ephemeral container. It takes one command a line from `opsynth debug`, and detaches the
# debugger when the lines end or stop coming. What it prints goes to the container's log, so it shows no arguments
# of other processes.
# Arguments: the debugger (dlv or gdb), the target's container id, the seconds of silence that end the session.
debugger=$1 container_id=$2 patience=$3
child='' target='' was_stopped=''

say() { printf 'opsynth %s\n' "$*"; }

# Sets name, state and tracer.
inspect() {
  name='' state='' tracer=''
  while read -r key value; do
    case $key in
      Name:) name=$value ;;
      State:) state=${value%% *} ;;
      TracerPid:) tracer=$value && return ;;
    esac
  done 2>/dev/null <"/proc/$1/status"
}

is_alive() { inspect "$1" && [ -n "$state" ] && [ "$state" != Z ]; }

list_processes() {
  for folder in /proc/[0-9]*; do
    pid=${folder#/proc/}
    if [ "$folder/ns/mnt" -ef /proc/self/ns/mnt ] || ! is_alive "$pid"; then continue; fi
    place=unknown
    while read -r line; do
      case $line in *"$container_id"*) place=target ;; esac
    done 2>/dev/null <"$folder/cgroup"
    say process "$pid" "$tracer" "$place" "$name"
  done
  say listed
}

attach() {
  target=$1
  # Port 0 cannot clash with the program's own ports. The debugger prints the one it got.
  if [ "$debugger" = dlv ]; then
    dlv attach "$target" --headless --listen=127.0.0.1:0 --api-version=2 --accept-multiclient --continue \
      --only-same-user=false </dev/null 2>&1 &
  else
    gdbserver --once --attach 127.0.0.1:0 "$target" </dev/null 2>&1 &
  fi
  child=$!
  while is_alive "$child"; do
    inspect "$target"
    if [ "${tracer:-0}" != 0 ]; then say attached && return; fi
    sleep 0.1 2>/dev/null || sleep 1
  done
  finish
}

finish() {
  trap '' INT TERM HUP
  code=0
  if [ -n "$child" ]; then
    # gdbserver detaches by itself when its one connection ends. A signal is for when that never began.
    if [ "$debugger" = gdb ] && is_alive "$child"; then sleep 1; fi
    if is_alive "$child"; then
      if [ "$debugger" = dlv ]; then kill -INT "$child"; else kill -TERM "$child"; fi
    fi
    wait "$child" || code=$?
    if [ -n "$was_stopped" ]; then kill -CONT "$target"; fi
    if is_alive "$target" && [ "$tracer" = 0 ]; then say released; fi
  fi
  # Orphans would fall to the program, which may never reap them.
  kill -USR2 "$watchdog" 2>/dev/null
  wait
  exit "$code"
}

watch_for_silence() {
  silence=0
  trap 'silence=0' USR1
  trap exit USR2
  while [ "$silence" -lt "$patience" ]; do
    sleep 1
    silence=$((silence + 1))
  done
  kill -TERM $$
}

program=dlv
[ "$debugger" = dlv ] || program=gdbserver
trap '' USR1
watch_for_silence &
watchdog=$!
trap finish INT TERM HUP

while read -r request argument; do
  kill -USR1 "$watchdog"
  case $request in
    list)
      if ! command -v "$program" >/dev/null; then echo "the image has no $program on its PATH" && finish; fi
      list_processes
      ;;
    attach) attach "$argument" ;;
    interrupt) kill -INT "$target" ;;
    stop) was_stopped=yes && kill -STOP "$target" ;;
    detach) finish ;;
  esac
  if [ -n "$child" ] && ! is_alive "$child"; then finish; fi
done
finish
