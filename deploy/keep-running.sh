#!/bin/sh
# Runs a command, and runs it again after each failure with a longer pause.
# Docker's own back-off stops at a minute, and would retry a rejected token for ever.

TOKEN_REJECTED=78
FIRST_PAUSE=5
LONGEST_PAUSE=300
STEADY_SECONDS=3600

child=
trap '[ -z "$child" ] || { kill -TERM "$child" 2>/dev/null; wait "$child" 2>/dev/null; }; exit 0' TERM INT

# In the background, since a shell hears no signal while a command is in the foreground.
run() {
    "$@" &
    child=$!
    wait "$child"
    status=$?
    child=
    return "$status"
}

pause=$FIRST_PAUSE
while :; do
    began=$(date +%s)
    run "$@" && exit 0
    if [ $? -eq $TOKEN_REJECTED ]; then
        echo "Not restarting. Put a new token in .env, then run docker compose up again." >&2
        while :; do run sleep 86400; done # Docker would restart a container that exits.
    fi
    [ $(($(date +%s) - began)) -lt $STEADY_SECONDS ] || pause=$FIRST_PAUSE
    echo "Restarting in $pause seconds." >&2
    run sleep "$pause"
    pause=$((2 * pause > LONGEST_PAUSE ? LONGEST_PAUSE : 2 * pause))
done
