# Reads the lines of read.lua's `places`, and then the first `bytes` bytes of a replication stream as valkey-cli prints it.
# Writes the keys that have changed to `keys`. Prints `TEXT STREAM NEWS`: how many bytes the whole lines had here and
# in the stream, and what else has happened.
function note(key) {
  if (!(key in seen)) print "0 " key >keys
  seen[key]
}

NR == FNR { first[$1] = $2; last[$1] = $3; step[$1] = $4; next }

text + length($0) >= bytes { exit }

{ text += length($0) + 1 }

/^"/ {
  line = substr($0, 2, length($0) - 2)
  has_escapes = index(line, "\\")
  if (has_escapes) { gsub(/\\\\/, "\001", line); gsub(/\\"/, "\002", line) }
  count = split(line, words, /","/)
  stream += length(count) + 3
  for (i = 1; i <= count; i++) {
    word = words[i]
    if (has_escapes) gsub(/\\x..|\\./, "x", word)
    stream += length(length(word)) + length(word) + 5
  }
  name = tolower(words[1])
  if (name ~ /^(flushall|flushdb|swapdb)$/) news = news " emptied"
  else if (name == "function") news = news " functions"
  else if (name !~ /^(ping|select|multi|exec|s?publish|replconf|script)$/) {
    # Any word of a command without fixed places may be a key. Looking for one that is not does no harm.
    from = 2; to = count; by = 1
    if (name in first) { from = first[name] + 1; to = last[name] + 1 + (last[name] < 0 ? count : 0); by = step[name] }
    for (i = from; i <= to; i += by) note(has_escapes ? restored(words[i]) : words[i])
  }
}

function restored(word, at) {
  while ((at = index(word, "\001"))) word = substr(word, 1, at - 1) "\\x5c" substr(word, at + 1)
  while ((at = index(word, "\002"))) word = substr(word, 1, at - 1) "\\x22" substr(word, at + 1)
  return word
}

END { printf "%.0f %.0f%s\n", text, stream, news }
