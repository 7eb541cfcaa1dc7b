#!/usr/bin/env bash
# Plays the playground with real key and mouse events, on the display that it is given, and checks
# what it saves with `traceur run`. Usage: play.sh BINARIES WORK_FOLDER RIG
set -euo pipefail
playground=$1/traceur-playground traceur=$1/traceur rig=$3
cp "$(dirname "$0")/yard.toml" "$2/yard.toml"
cd "$2"
trap 'jobs -p | xargs -r kill' EXIT

die() {
    echo "error: $*" >&2
    import -window root failure.png
    tail -n 5 ./*.log >&2
    exit 1
}

# Runs a command until it succeeds. A software renderer may take seconds over a frame.
await() {
    local deadline=$((SECONDS + ${PATIENCE:-180}))
    until "${@:2}"; do
        ((SECONDS < deadline)) || die "waited in vain for $1"
        [[ $(jobs -rp) ]] || die "the program ended before $1"
        sleep 0.1
    done
}

has() { grep -qs -- "$2" "$1"; }

# Saves the last 30 s, and has `traceur run` reproduce them into trace.jsonl.
saves=0
save() {
    saves=$((saves + 1))
    xdotool key k
    await "moment $saves" test -f "moment-$saves.toml"
    "$traceur" run "moment-$saves.toml" --trace trace.jsonl >run.log || die "moment $saves differs"
}

# Whether a condition on the last trace line holds: x, y, z, mode, or ticks.
ends() {
    tail -n 1 trace.jsonl | python3 -c "
import json, sys
line = json.load(sys.stdin)
(x, y, z), mode, ticks = line['position'], line['mode'], line['tick']
sys.exit(not ($1))"
}

now() { save && ends "$1"; }

# Lets at least one whole frame pass.
settle() { save && save; }

click() {
    xdotool mousemove "$1" "$2"
    settle
    xdotool click 1
}

# A picture of one colour, or nearly, shows no level.
is_picture() { (($(identify -format %k "$1") > 200)) || die "$1 is blank"; }

look() {
    # The screen is a few frames behind the game.
    settle && settle
    import -window root "$1.png"
    is_picture "$1.png"
}

echo "keys: walk to the fence and vault it"
"$playground" yard.toml --size 800x450 >play.log 2>&1 &
await "the first frame" has play.log '^ready'
window=$(xdotool search --name 'Traceur: yard.toml')
xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
xdotool key g keydown w
await "the fence" now 'x > 2.4 and abs(z) < 1e-6'
look fence
xdotool key space
await "the far side" now 'x > 3.5'
xdotool keyup w
has trace.jsonl '"move":"vault"' || die "it did not vault"

echo "mouse: turn right, and walk that way"
click 400 300
settle
xdotool mousemove_relative 600 0
settle
xdotool keydown w
await "a walk to the right" now 'z > 1'
xdotool keyup w key Escape

echo "stations, first person, and stepping back and forth"
xdotool key bracketright v
await "the second station" now 'abs(x - 8) + abs(z + 8) < 1e-6'
xdotool key p
settle
newest=$(wc -l <trace.jsonl)
xdotool key comma comma comma comma comma period period
now "ticks == $newest - 3" || die "five back and two on is not three back"
look paused
xdotool key p v

echo "dials: drag the walking speed up, and save it"
xdotool key Tab
for deed in 'mousemove 708 76' 'mousedown 1' 'mousemove 728 76' 'mousemove 788 76' 'mouseup 1'; do
    settle
    read -ra words <<<"$deed"
    xdotool "${words[@]}"
done
click 596 19
faster='^speed = [5-6]\.'
await "the tuning file" has tuning-1.toml "$faster"
look dials
"$traceur" inspect --tuning tuning-1.toml >/dev/null
xdotool key Tab

echo "files: break the level, then raise its floor"
sed -i '0,/"box"/s//"bax"/' yard.toml
await "the error" has play.log 'yard.toml: line 4.*bax'
now 'mode == "ground" and y < 0.1' || die "the old level was not kept"
look broken
sed -i 's/"bax"/"box"/; s/\[0, -0.5, 0\]/[0, 0, 0]/' yard.toml
await "the new level" has play.log '^reloaded'
await "the raised floor" now 'mode == "ground" and abs(y - 0.5) < 0.02 and abs(x - 8) < 0.1'
has "moment-$saves.toml" "$faster" || die "the reload lost the dials"
(($(grep -c '^error' play.log) == 1)) || die "it logged other errors"
kill %1
wait %1 || true

echo "the autopilot, with a rig"
sed -i 's/center = \[0, 0, 0\]/center = [0, -0.5, 0]/' yard.toml
"$playground" yard.toml --autopilot --rig "$rig" --screenshots tour --size 640x360 >tour.log 2>&1 ||
    die "the tour failed"
is_picture tour/02-far-side.png

echo "online"
"$traceur" serve yard.toml --listen 127.0.0.1:0 >serve.log 2>&1 &
await "the server" has serve.log '127.0.0.1:[1-9]'
server=$(grep -om 1 '127.0.0.1:[0-9]*' serve.log)
"$playground" yard.toml --connect "$server" --screenshot online.png --at 1 --size 480x270 \
    >online.log 2>&1 || die "it could not play online"
has serve.log joined || die "the server saw nobody join"
is_picture online.png
echo "The playground passed; its pictures are in $PWD."
