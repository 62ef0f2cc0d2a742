# shellcheck shell=sh
# The plan runner calls this after the approval, again and again until it prints the outcome or the Job has ended.
work=${WORK_DIR:-/work}
: >"$work/approved"
for _ in $(seq 50); do
  [ ! -s "$work/outcome" ] || exec cat "$work/outcome"
  sleep 0.1
done
exit 1
