# shellcheck shell=sh
# Runs in rclone's image. The Job needs rclone and Valkey in one container, and rclone is one static program.
set -eu
cp "$(command -v rclone)" /client/rclone
# Valkey's image may know no certificate authorities.
for file in /etc/ssl/certs/ca-certificates.crt /s3-ca/ca.crt; do
  [ ! -f "$file" ] || { cat "$file" && echo; }
done >/client/authorities.crt
