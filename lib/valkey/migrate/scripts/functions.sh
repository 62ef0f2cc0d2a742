# shellcheck shell=sh disable=SC2154 # The other scripts set the variables.
# Function libraries move as their code, one on a line in the quoting that valkey-cli both prints and reads.

# listed_values FIELD: from the reply to FUNCTION LIST on the input.
listed_values() {
  sed -e 's/\\\\/\\x5c/g' -e 's/\\"/\\x22/g' | grep -o "\"$1\",\"[^\"]*\"" | cut -d , -f 2- |
    grep -v -e "^\"$claim_library\"" -e "^\"#!lua name=${claim_library}[\\]n"
}

add_libraries() {
  await try_source "$work/reply" --csv FUNCTION LIST WITHCODE
  listed_values library_code <"$work/reply" | grep '^"#!' >>"$work/libraries"
  listed_values library_name <"$work/reply" >>"$work/library-names"
}

# Writes `libraries` and `library-names`.
read_functions() {
  : >"$work/libraries"
  : >"$work/library-names"
  [ "$release" -lt 700 ] || each_source add_libraries
  sort -u -o "$work/libraries" "$work/libraries"
  sort -u -o "$work/library-names" "$work/library-names"
}

rehearse_functions() {
  [ -s "$work/libraries" ] || return 0
  start_private none
  sed 's/^/FUNCTION LOAD /' "$work/libraries" | private --csv >"$work/replies" 2>&1
  stop_private
  refusal=$(grep -v '^"' "$work/replies" | head -n 1)
  [ -z "$refusal" ] || fail "Valkey cannot load the source's function libraries: $refusal"
}

# without FILE: the lines of the input that the file lacks.
without() { awk -v file="$1" 'BEGIN { while ((getline line <file) > 0) known[line] } !($0 in known)'; }

send_functions() {
  touch "$work/library-names.sent"
  while read -r _ host port _; do
    {
      without "$work/library-names" <"$work/library-names.sent" | sed 's/^/FUNCTION DELETE /'
      sed 's/^/FUNCTION LOAD REPLACE /' "$work/libraries"
      echo 'FUNCTION LIST WITHCODE'
    } | connect "$host" "$port" --csv >"$work/replies" 2>&1
    listed_values library_code <"$work/replies" >"$work/loaded"
    missing=$(without "$work/loaded" <"$work/libraries") && [ -z "$missing" ] ||
      fail "$host:$port did not take the functions: $(grep -v '^"' "$work/replies" | head -n 1)"
  done <"$work/primaries"
  cp "$work/library-names" "$work/library-names.sent"
}
