#!/bin/sh
# Runs on the other machine, with the binary on stdin, and its processor and size as arguments.
# The lines are joined and put in single quotes, so each is a whole command, and none holds such a quote.
set -e

system=$(uname -sm)
[ "$system" = "Linux $1" ] || { echo "$system"; exit 90; }

programs=$HOME/.local/bin
mkdir -p "$programs"
new=$(mktemp -d "$programs/.asktty.XXXXXX")
clean_up() { rm -rf "$new"; }
trap clean_up EXIT
trap "exit 1" HUP PIPE TERM

# To cat, a link that drops is just the end of the file.
cat >"$new/asktty"
[ "$(wc -c <"$new/asktty")" -eq "$2" ]
chmod 755 "$new/asktty"
version=$("$new/asktty" --version)
case $version in *partial*) exit 91 ;; esac

mv -f "$new/asktty" "$programs"
echo "$version"
