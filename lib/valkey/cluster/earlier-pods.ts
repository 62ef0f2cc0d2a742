/**
 * The first release kept scripts and settings in the store's own ConfigMap, and its pods run this file from there.
 * One that restarts during an upgrade runs the copy that it made. A new one waits for its own manifests to come back.
 */
export const earlierStart = `[ ! -d /run/valkey/pinned ] || exec sh /run/valkey/pinned/main.sh
echo "opsynth: an earlier opsynth made this pod's template; apply the manifests of that version, or of this one"
trap 'exit 0' TERM
until [ "$(cat /config/revision 2>/dev/null)" = "$VALKEY_REVISION" ]; do sleep 1; done
exec sh /config/start.sh
`;
