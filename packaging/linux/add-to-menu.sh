#!/bin/sh
# Adds this folder's metricsgui to your applications menu and to ~/.local/bin,
# and has it open .mgui and .lesson files.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$data/icons/hicolor/256x256/apps
link=$HOME/.local/bin/metricsgui

mkdir -p "$data/applications" "$data/mime/packages" "$icons" "$(dirname "$link")"
ln -sf "$here/metricsgui" "$link"
cp -f "$here/metricsgui.png" "$icons/"
{
    grep -v '^Exec=' "$here/metricsgui.desktop"
    printf 'Exec="%s" %%f\n' "$link"
} > "$data/applications/metricsgui.desktop"
cp -f "$here/metricsgui.xml" "$data/mime/packages/"
# A desktop that lacks one of these tools does without its cache.
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "metricsgui is in your menu. If you move this folder, run this again."
