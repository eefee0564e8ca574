#!/bin/sh
# Usage: mock_engine.sh FAULT
# Greets like an engine and then misbehaves. It notes its own process and a child's in the file `pids`.
sleep 600 >/dev/null 2>&1 &
echo "$$ $!" >>pids
while read -r command _; do
  case $command:$1 in
    ccp:mute) ;;
    ccp:*) echo "protocol ccp" ;;
    isready:*) echo readyok ;;
    go:crash) echo "out of ideas" >&2 && exit 3 ;;
    go:hang) trap '' TERM && sleep 600 ;;
    go:flood) yes info string ;;
    go:endless-line) cat /dev/zero ;;
    go:illegal) echo "bestmove 0-120" ;;
    go:garbled) echo "bestmove" ;;
  esac
done
