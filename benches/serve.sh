#!/bin/sh
# A server's tick time with 256 bots at 60 Hz, over UDP on loopback.
# Usage: benches/serve.sh TRACEUR [LEVEL]. BOTS and DURATION (seconds) may be set.
# The server logs every 10 s; the first line includes the joins.
set -eu
traceur=$1
shift
bots=${BOTS:-256}
log=$(mktemp)
"$traceur" serve "$@" --listen 127.0.0.1:0 --max-players "$bots" 2>"$log" &
server=$!
trap 'kill $server; wait $server; rm "$log"' EXIT
until address=$(sed -n 's/^listening on //p' "$log") && [ -n "$address" ]; do
    kill -0 $server 2>/dev/null || { cat "$log" >&2; exit 2; }
    sleep 0.1
done
"$traceur" bots "$@" --connect "$address" --clients "$bots" --seconds "${DURATION:-41}"
grep 'tick time' "$log"
