# shellcheck shell=bash
PATH="$PATH:/usr/sbin:/sbin"

is_macos() {
    [ "$(uname -s)" = Darwin ]
}

# need PROGRAM:PACKAGE... installs the packages of the programs that are missing, or says what to install.
# A package without a program is known by the path of one of its files.
need() {
    local wanted missing=()
    for wanted in "$@"; do
        command -v "${wanted%%:*}" >/dev/null || [[ $wanted = /* && -e ${wanted%%:*} ]] || missing+=("${wanted#*:}")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if ! install_packages "${missing[@]}"; then
        echo "Please install ${missing[*]}, and run this again." >&2
        return 1
    fi
}

install_packages() {
    if is_macos && command -v brew >/dev/null; then
        echo "Installing with Homebrew: $*" >&2
        brew install "$@"
    elif command -v apt-get >/dev/null; then
        echo "Installing with apt, as root: $*" >&2
        as_root apt-get update -qq &&
            as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
    else
        return 1
    fi
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

# install_from_conda FOLDER PACKAGE...
install_from_conda() {
    echo "Installing from conda-forge into $1: ${*:2}" >&2
    micromamba create --quiet --yes --prefix "$1" --channel conda-forge "${@:2}"
}

# need_from_conda FOLDER PACKAGE[=VERSION]... installs them all, unless the folder has each.
need_from_conda() {
    local package
    for package in "${@:2}"; do
        compgen -G "$1/conda-meta/${package/=/-}-*.json" >/dev/null && continue
        if ! command -v micromamba >/dev/null; then
            echo "Please install micromamba to fetch $package with, and run this again." >&2
            return 1
        fi
        install_from_conda "$@"
        return
    done
}

# Debian has no package of it.
need_zellij() {
    PATH="$PATH:$PWD/target/zellij/bin"
    if command -v zellij >/dev/null; then
        return 0
    elif command -v micromamba >/dev/null; then
        install_from_conda "$PWD/target/zellij" zellij
    else
        need zellij:zellij
    fi
}

# Installs pi and the other npm packages under target/node, and puts a Node that can run them first on the PATH.
need_node() {
    local new_enough='const [major, minor] = process.versions.node.split("."); process.exit(major > 22 || (major == 22 && minor >= 19) ? 0 : 1)'
    PATH="$PWD/target/nodejs/bin:$PATH"
    if ! node -e "$new_enough" 2>/dev/null; then
        if is_macos; then
            need micromamba:micromamba
        elif ! command -v micromamba >/dev/null; then
            echo "Please install Node 22.19 or later, or micromamba to fetch it with, and run this again." >&2
            return 1
        fi
        install_from_conda "$PWD/target/nodejs" 'nodejs>=22.19,<23'
        hash -r
    fi
    mkdir -p target/node
    cp tests/node/* target/node/
    if ! cmp -s tests/node/package.json target/node/installed; then
        echo "Installing with npm into $PWD/target/node: the packages in tests/node/package.json" >&2
        npm install --prefix target/node --no-audit --no-fund --legacy-peer-deps --loglevel error
        cp tests/node/package.json target/node/installed
    fi
}
