# shellcheck shell=bash
PATH="$PATH:/usr/sbin:/sbin"

# need PROGRAM:PACKAGE... installs the Debian packages of the programs that are missing, or says what to install.
need() {
    local wanted missing=() sudo=()
    for wanted in "$@"; do
        command -v "${wanted%%:*}" >/dev/null || missing+=("${wanted#*:}")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    if command -v apt-get >/dev/null && "${sudo[@]}" apt-get update -qq &&
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"; then
        return 0
    fi
    echo "Please install ${missing[*]} (Debian's names), and run this again." >&2
    return 1
}
