# shellcheck shell=bash
# Sourced by the scripts beside it.

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }
as_root() { if ((EUID)); then sudo "$@"; else "$@"; fi; }
is_installed() { [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>&1) == installed* ]]; }

install_missing() {
    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]})); then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends "${missing[@]}"
    fi
}
