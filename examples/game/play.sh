#!/usr/bin/env bash
# Plays the camp in two real windows, by keys and mouse, and fails unless both hear of a fallen raider.
# Usage, in this folder and under an X server: play.sh GAME [PICTURE]
set -euo pipefail

log=$(mktemp)
trap 'kill $(jobs -p) 2>/dev/null; rm "$log"' EXIT
windows() { xdotool search --name "$1" || true; }
within_a_minute() {
    local end=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < end)) || { echo "error: waited in vain for $*" >&2 && exit 1; }
        sleep 0.1
    done
}
have() { [[ $(windows "$2" | wc -l) == "$1" ]]; }

"$1" host 127.0.0.1:0 >"$log" &
within_a_minute have 1 'Camp: 0 raiders'
host=$(windows Camp)
"$1" join "$(sed -n 's/^hosting on //p' "$log")" &
within_a_minute have 2 'Camp: 0 raiders'

xdotool windowraise "$host" windowfocus "$host" mousemove --window "$host" 900 288 keydown d sleep 2 keyup d
shoot() {
    xdotool mousemove --window "$host" $((RANDOM % 936)) $((RANDOM % 576)) mousedown 1 sleep 0.05 mouseup 1
    have 2 'Camp: [1-9][0-9]* raiders'
}
within_a_minute shoot
[[ -z ${2:-} ]] || import -window "$host" "$2"
echo "camp: two windows saw a raider fall"
