# Condenses a node's replies to `report`. The first line is about the node itself, as shell assignments: see END.
# Then comes one line for each node that it knows:
#   id ip shard member role primary slots ranges health
# Shard and member are -1 until a node has told its host name. Health is up, down, or failed once a majority agrees.
# The shell evaluates this, so no character that it would act on is kept.
function tell(name, value) {
  gsub(/[^0-9A-Za-z:.,-]/, "", value)
  printf "%s%s=%s ", prefix, name, value
}

{ sub(/\r$/, "") }
previous == "cluster-announce-human-nodename" { leaving = /-leaving$/; yielding = /-yielding$/ }
previous == "state" && !/^(success|failed|cancelled)$/ { migrations++ }
previous == "direction" { direction = $0 }
previous == "node" && direction == "from" { inbound[$0] }
{ previous = $0 }
/^slave[0-9]+:.*state=online/ { followers++ }
/^db[0-9]+:keys=/ { split($0, part, /[=,]/); keys += part[2] }
/^[a-z_]+:/ { split($0, part, ":"); info[part[1]] = part[2] }

NF >= 8 && length($1) == 40 && $2 ~ /@/ && $3 !~ /handshake/ {
  split($2, address, ",")
  ip = address[1]
  sub(/:[0-9]+@.*/, "", ip)
  shard = member = -1
  dot = index(address[2], ".")
  if (dot && substr(address[2], dot + 1) == domain) {
    count = split(substr(address[2], 1, dot - 1), part, "-")
    shard = part[count - 1]
    member = part[count]
  }
  slots = 0
  ranges = ""
  for (i = 9; i <= NF; i++) {
    if ($i ~ /^\[/) continue
    if (split($i, part, "-") == 1) part[2] = part[1]
    slots += part[2] - part[1] + 1
    ranges = ranges (ranges == "" ? "" : ",") part[1] "-" part[2]
  }
  # A link counts as connected while a dead address is still being dialled. Only a link from the node shows that
  # each knows where the other is.
  overdue = $5 > 0 && info["server_time_usec"] / 1000 - $5 > 1500
  linked = $3 ~ /myself/ || ($1 in inbound && $8 == "connected" && !overdue)
  health = $3 ~ /fail(,|$)/ ? "failed" : ($3 ~ /fail[?]|noaddr/ || !linked) ? "down" : "up"
  role = $3 ~ /slave/ ? "replica" : "primary"
  line = $1 " " (ip == "" ? "-" : ip) " " shard " " member " " role " " $4 " " slots " " (slots ? ranges : "-")
  view = view "\n" line " " health
  if ($3 ~ /myself/ && shard >= 0) split(line, own, " ")
}

END {
  if (!(1 in own) || info["loading"] != "0") exit
  count = split("id ip shard member role primary slots ranges", names, " ")
  for (i = 1; i <= count; i++) tell(names[i], own[i])
  is_replica = info["role"] == "slave"
  # In seconds; -1 for a replica that has had no link since it started.
  link_down = info["master_link_down_since_seconds"] + 0
  tell("link_down", link_down)
  tell("link", is_replica && info["master_link_status"] == "up" ? "up" : "down")
  tell("offset", !is_replica ? info["master_repl_offset"] : link_down < 0 ? 0 : info["slave_repl_offset"])
  tell("keys", sprintf("%.0f", keys))
  tell("leaving", leaving ? "leaving" : "staying")
  tell("yielding", yielding ? "yes" : "")
  tell("uptime", info["uptime_in_seconds"])
  tell("state", info["cluster_state"])
  tell("assigned", info["cluster_slots_assigned"])
  tell("followers", followers + 0)
  tell("migrations", migrations + 0)
  print view
}
