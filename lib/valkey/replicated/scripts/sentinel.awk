# Reads a Sentinel's view of the primary, and prints `SENTINEL MEMBER up|down EPOCH`, or nothing if it gave none.
$0 == "OK" { is_ours = 1 }
member == "" && index($0, prefix) == 1 && /\./ { member = substr($0, length(prefix) + 1); sub(/\..*/, "", member) }
previous == "flags" { health = /_down/ ? "down" : "up" }
previous == "config-epoch" { epoch = $0 }
{ previous = $0 }

END { if (is_ours && member ~ /^[0-9]+$/ && epoch != "") print number, member, health, epoch }
