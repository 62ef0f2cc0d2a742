# shellcheck shell=sh
# Files on a claim or in a bucket. STORE is a folder, or `store:BUCKET/PREFIX` for rclone. Paths are relative to it.
# A file appears whole or not at all. store_list prints the files under a folder, and nothing if there is none.

case $STORE in
  store:*)
    # Not --quiet, which would also hide why a command has failed.
    s3() { "${RCLONE:-/client/rclone}" --config /dev/null --low-level-retries 5 "$@" </dev/null; }
    # Without the final slash, rclone first asks for a key of that name, which a policy for the folder does not cover.
    store_list() { s3 lsf --recursive --files-only "$STORE/$1/"; }
    store_read() { s3 cat "$STORE/$1"; }
    # Under SSE-KMS, an ETag is no MD5, neither a file's nor that of its parts. A backup reads its files back instead.
    store_write() { s3 copyto --no-check-dest --ignore-checksum --s3-use-multipart-etag=false "$1" "$STORE/$2"; }
    store_remove() { s3 deletefile "$STORE/$1"; }
    store_remove_folder() { s3 delete "$STORE/$1/"; }
    ;;
  *)
    # Not `find`, which fails if another Job's lock goes while it looks.
    store_list() (
      [ -d "$STORE/$1" ] || exit 0
      cd "$STORE/$1" && [ -r . ] || exit
      for path in * */*; do [ ! -f "$path" ] || echo "$path"; done
    )
    store_read() { cat "$STORE/$1"; }
    store_write() {
      mkdir -p "$STORE/${2%/*}" && cp "$1" "$STORE/$2.part" && sync "$STORE/$2.part" &&
        mv "$STORE/$2.part" "$STORE/$2" && sync "$STORE/${2%/*}"
    }
    store_remove() { rm "$STORE/$1"; }
    store_remove_folder() { rm -rf "${STORE:?}/$1"; }
    ;;
esac

# Sets `source` to the cluster whose backups are to be read.
choose_source() {
  source=${FROM:-$CLUSTER}
  case $source in
    *[!a-z0-9./-]* | */*/*) ;;
    [a-z0-9]*/[a-z0-9]*) return ;;
  esac
  fail "--param from is '$source'; use NAMESPACE/CLUSTER, such as $CLUSTER"
}

name_pattern='[0-9]\{8\}T[0-9]\{6\}Z'

# list_backups CLUSTER: sets `backups` to the complete ones, newest first, and `started` to all that have a file.
list_backups() {
  files=$(store_list "$1") || fail "Could not list $STORE/$1"
  # shellcheck disable=SC2034 # The Jobs read these.
  backups=$(echo "$files" | sed -n "s|^\($name_pattern\)/manifest\$|\1|p" | sort -r) \
    started=$(echo "$files" | sed -n "s|^\($name_pattern\)/.*|\1|p" | sort -u)
}
