# What the tests of other systems share: a virtual display, and ways to work it. Source it from the repository's root.
# Screenshots go to $SHOTS, if that is set.

tests/install-packages xvfb xdotool libgl1 libegl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri imagemagick
work=$(mktemp -d)
started=()

finish() {
  kill "${started[@]}" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap finish EXIT

fail() {
  shot failure
  echo "FAILED: $*" >&2
  exit 1
}

# Usage: wait_until WHAT COMMAND…
wait_until() {
  for _ in $(seq 240); do
    "${@:2}" >/dev/null 2>&1 && return
    sleep 0.5
  done
  fail "gave up waiting for $1"
}

# Usage: start_display WIDTHxHEIGHT
start_display() {
  Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 "$1x24" 3>"$work/display" 2>/dev/null &
  started+=($!)
  wait_until "the display" test -s "$work/display"
  DISPLAY=:$(cat "$work/display")
  export DISPLAY
  unset WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS
}

shot() {
  [ -z "${SHOTS:-}" ] || import -window root "$SHOTS/$1.png"
}

press() {
  for key in "$@"; do xdotool key "$key" sleep 1; done
}

type_text() {
  xdotool type --delay 80 "$1"
  sleep 1
}

# Usage: drag X Y X Y
drag() {
  xdotool mousemove "$1" "$2" sleep 1 mousedown 1 sleep 1 mousemove $((($1 + $3) / 2)) $((($2 + $4) / 2)) sleep 1 \
    mousemove "$3" "$4" sleep 1 mouseup 1 sleep 1
}

# Whether a picture has more than a few colours, as a blank one has not.
is_drawn() {
  [ "$(identify -format %k "$1")" -gt 500 ]
}

# Whether an area of the screen, WIDTHxHEIGHT+X+Y, changes within two seconds.
is_moving() {
  local before
  before=$(import -window root -crop "$1" rgb:- | cksum)
  sleep 2
  [ "$before" != "$(import -window root -crop "$1" rgb:- | cksum)" ]
}
