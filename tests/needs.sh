# shellcheck shell=bash
PATH="$PATH:/usr/sbin:/sbin"

# need PROGRAM:PACKAGE... installs the Debian packages of the programs that are missing, or says what to install.
# A package without a program is known by the path of one of its files.
need() {
    local wanted missing=() sudo=()
    for wanted in "$@"; do
        command -v "${wanted%%:*}" >/dev/null || [[ $wanted = /* && -e ${wanted%%:*} ]] || missing+=("${wanted#*:}")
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

# Installs pi and the other npm packages under target/node, and puts a Node that can run them first on the PATH.
need_node() {
    local new_enough='const [major, minor] = process.versions.node.split("."); process.exit(major > 22 || (major == 22 && minor >= 19) ? 0 : 1)'
    PATH="$PWD/target/nodejs/bin:$PATH"
    if ! node -e "$new_enough" 2>/dev/null; then
        if ! command -v micromamba >/dev/null; then
            echo "Please install Node 22.19 or later, or micromamba to fetch it with, and run this again." >&2
            return 1
        fi
        micromamba create --quiet --yes --prefix "$PWD/target/nodejs" --channel conda-forge 'nodejs>=22.19,<23'
        hash -r
    fi
    mkdir -p target/node
    cp tests/node/* target/node/
    if ! cmp -s tests/node/package.json target/node/installed; then
        npm install --prefix target/node --no-audit --no-fund --legacy-peer-deps --loglevel error
        cp tests/node/package.json target/node/installed
    fi
}
