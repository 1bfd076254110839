# Shared by the scripts in this directory and by CI. Source it from bash.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${RELAIS_BUILD_DIR:-$root/build}
cargo_target=${CARGO_TARGET_DIR:-$root/target}
PATH=$PATH:$HOME/.cargo/bin
cd "$root"

build_packages=(g++ cmake ninja-build pkg-config libfontconfig-dev libgl-dev qt6-base-dev qt6-declarative-dev)
run_packages=(qt6-qpa-plugins qml6-module-qtquick qml6-module-qtquick-window qml6-module-qtqml qml6-module-qtqml-models
    qml6-module-qtqml-workerscript libgl1-mesa-dri fonts-dejavu-core fonts-wqy-microhei)
test_packages=(lld qt6-declarative-dev-tools qml-qt6 qml6-module-qttest xvfb xauth xdotool libqt6sql6-sqlite)

# Installs those of the given Debian packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not a Debian system; make sure that you have the equivalents of: $*"
        return
    fi
    local missing=() package as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing missing Debian packages: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# Configures the build tree with the given CMake options.
configure() {
    [[ -d $build ]] || echo "The first build compiles the Qt bindings, which takes several minutes."
    cmake -S "$root" -B "$build" -G Ninja "-DRELAIS_CARGO_TARGET_DIR=$cargo_target" "$@"
}
