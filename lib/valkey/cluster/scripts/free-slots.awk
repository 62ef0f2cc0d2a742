# Reads node lines of report.awk, and splits the slots that none of them owns evenly among `takers`.
# Prints one line for each taker: its address, then pairs of first and last slot.
$7 > 0 && !seen[$8]++ {
  count = split($8, edge, /[-,]/)
  for (i = 1; i < count; i += 2) for (slot = edge[i] + 0; slot <= edge[i + 1] + 0; slot++) owned[slot]
}

END {
  for (slot = 0; slot < all; slot++) if (!(slot in owned)) free[total++] = slot
  count = split(takers, taker, " ")
  start = 0
  for (i = 1; i <= count; i++) {
    end = start + int(total / count) + (i <= total % count)
    line = taker[i]
    for (at = start; at < end; at++) {
      if (at == start || free[at - 1] != free[at] - 1) line = line " " free[at]
      if (at == end - 1 || free[at + 1] != free[at] + 1) line = line " " free[at]
    }
    if (end > start) print line
    start = end
  }
}
