# Reads a primary's replies to the commands in `survey`, and prints `SLOTS HOST PORT MARK` or else what is wrong.
# The mark changes if the server restarts, changes its role or takes part in moving a slot, even there and back.
{ sub(/\r$/, "") }

/^(NOPERM|NOAUTH|WRONGPASS|LOADING|ERR|Could not connect)/ && trouble == "" { trouble = "answers: " $0 }

$3 ~ /^myself,/ {
  is_primary = $3 ~ /master/
  mark = mark "," $1 "," $7
  for (i = 9; i <= NF; i++) {
    if ($i ~ /^\[/) is_moving = 1
    else slots = slots (slots == "" ? "" : ",") $i
  }
}

/^cluster_state:ok/ { is_up = 1 }
/^(run_id:|cmdstat_(cluster\|setslot|restore-asking):)/ { split($0, parts, ","); mark = mark "," parts[1] }

previous == "name" { mark = mark "," $0 }
previous == "state" && $0 !~ /^(success|failed|cancelled)$/ { is_moving = 1 }
{ previous = $0 }

END {
  if (trouble == "") {
    if (mark == "") trouble = "does not answer"
    else if (is_moving) trouble = "is moving slots"
    else if (!is_primary || slots == "") trouble = "is no longer a primary with slots"
    else if (!is_up) trouble = "says that the cluster is down"
  }
  if (trouble == "") print slots, host, port, mark
  else print host ":" port, trouble
  exit trouble != ""
}
