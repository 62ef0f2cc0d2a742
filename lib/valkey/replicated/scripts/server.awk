# Reads a server's INFO and the word that its agent publishes. Prints `absent` if its name does not exist, `silent`
# if it gives no full answer, and otherwise:
#
#   ROLE LINK UPSTREAM OFFSET FOLLOWERS STANDING TERM LED STAY
#
# UPSTREAM is the number of the member that it copies, or -. FOLLOWERS are the members that copy it and have just
# acknowledged, as in `,0,2,`. member.sh explains the rest.
function member_at(host) {
  if (index(host, prefix) != 1) return "-"
  host = substr(host, length(prefix) + 1)
  return sub(/\..*/, "", host) && host ~ /^[0-9]+$/ ? host : "-"
}

BEGIN { link = "-"; upstream = "-"; followers = "," }
{ sub(/\r$/, ""); value = substr($0, index($0, ":") + 1) }

# As glibc and musl put it. A name server that does not answer gives other words.
/Name or service not known|Name does not resolve/ { is_absent = 1 }
/^loading:1/ { is_loading = 1 }
/^role:/ { role = value == "master" ? "primary" : "replica" }
/^master_host:/ { upstream = member_at(value) }
/^master_link_status:/ { link = value }
/^slave_repl_offset:/ || /^master_repl_offset:/ && role == "primary" { offset = value }
/^slave[0-9]+:/ {
  split(value, parts, /[=,]/)
  if (member_at(parts[2]) != "-" && parts[6] == "online" && parts[10] <= 2) followers = followers member_at(parts[2]) ","
}
previous == "cluster-announce-human-nodename" { words = split($0, word, "-") }
{ previous = $0 }

END {
  if (role == "" || words != 5 || is_loading) print (is_absent ? "absent" : "silent")
  else print role, link, upstream, (word[4] + 0 > offset + 0 ? word[4] : offset), followers, word[1], word[2], word[3], word[5]
}
