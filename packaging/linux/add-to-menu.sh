#!/bin/sh
# Adds this folder's metricsgui to your applications menu and to ~/.local/bin.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$data/icons/hicolor/256x256/apps
link=$HOME/.local/bin/metricsgui

mkdir -p "$data/applications" "$icons" "$(dirname "$link")"
ln -sf "$here/metricsgui" "$link"
cp -f "$here/metricsgui.png" "$icons/"
{
    grep -v '^Exec=' "$here/metricsgui.desktop"
    printf 'Exec="%s" %%f\n' "$link"
} > "$data/applications/metricsgui.desktop"
echo "metricsgui is in your menu. If you move this folder, run this again."
