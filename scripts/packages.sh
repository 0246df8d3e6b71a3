# shellcheck shell=bash disable=SC2034
# The Debian packages that each task needs, and a way to install them. Sourced by the other scripts.

build_packages=(g++ cmake ninja-build ccache pkg-config libboost-dev libcli11-dev libcurl4-openssl-dev libfmt-dev
  libhiredis-dev libmount-dev libpq-dev libre2-dev libssl-dev libtinyxml2-dev libtomlplusplus-dev libutf8proc-dev
  nlohmann-json3-dev rapidjson-dev zlib1g-dev)
workload_packages=(postgresql redis-server redis-tools nginx apache2-bin apache2-utils wrk gimp rt-tests)
guest_packages=(qemu-system-x86 busybox-static e2fsprogs kmod xz-utils zstd)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libxml2-utils chromium fonts-dejavu-core python3 procps
  mariadb-server mariadb-client sysbench memcached libmemcached-tools make flex bison bc
  ansible-core openssh-server openssh-client iproute2 openssl lintian dpkg-dev file git zsh curl)
slow_test_packages=(mmdebstrap fdisk ovmf binutils)
# Before version 22, clang-tidy also walks the system headers, which takes three times as long.
lint_packages=(clang-format-16 clang-tidy-22 shellcheck mypy)

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

enabled_units() {
  command -v systemctl >/dev/null || return 0
  systemctl list-unit-files --state=enabled --no-legend 2>/dev/null | cut -d' ' -f1 | sort || true
}

start_links() {
  find /etc/rc2.d -name 'S[0-9][0-9]*' -printf '%f\n' 2>/dev/null | cut -c4- | sort || true
}

# Debian starts and enables each server that it installs. policy-rc.d forbids the start; what became enabled is
# disabled afterwards. Services that were there before are left as they are.
install_without_services() (
  policy=/usr/sbin/policy-rc.d
  cluster_rule=/etc/postgresql-common/createcluster.d/mitsuite.conf
  units_before=$(enabled_units)
  links_before=$(start_links)

  # shellcheck disable=SC2317 # It is the trap's.
  tidy_up() {
    for unit in $(comm -13 <(echo "$units_before") <(enabled_units)); do
      as_root systemctl --quiet disable "$unit" || true
    done
    for service in $(comm -13 <(echo "$links_before") <(start_links)); do
      as_root update-rc.d "$service" disable || true
    done
    as_root rm -f "$policy" "$cluster_rule"
    if [ -e "$policy.before-mitsuite" ]; then as_root mv "$policy.before-mitsuite" "$policy"; fi
  }
  if [ -e "$policy" ] && ! grep -qs mitsuite "$policy"; then as_root mv "$policy" "$policy.before-mitsuite"; fi
  trap tidy_up EXIT
  trap 'exit 130' INT TERM HUP
  printf '#!/bin/sh\n# Only while mitsuite installs packages.\nexit 101\n' | as_root install -m 755 /dev/stdin "$policy"
  echo 'create_main_cluster = false' | as_root install -D -m 644 /dev/stdin "$cluster_rule"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends --no-upgrade "$@"
)

install_packages() {
  local missing=() package
  if ! command -v apt-get >/dev/null; then
    echo "This script needs Debian or a derivative. Elsewhere, install the equivalents of: $*" >&2
    return 2
  fi
  for package in "$@"; do
    [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing these packages and what they depend on: ${missing[*]}" >&2
  echo "No service is started or enabled, and no kernel is installed." >&2
  as_root apt-get update --quiet >&2
  if [[ " ${missing[*]} " == *" busybox-static "* ]] && command -v update-initramfs >/dev/null; then
    unpack_static_busybox
    mapfile -t missing < <(printf '%s\n' "${missing[@]}" | grep -vx busybox-static)
  fi
  [ ${#missing[@]} -eq 0 ] || install_without_services "${missing[@]}" >&2
}

# Installing busybox-static would replace the busybox in the machine's own initramfs. The guest route also looks in
# the cache, so the program is only unpacked there.
unpack_static_busybox() (
  cache=${XDG_CACHE_HOME:-$HOME/.cache}/mitsuite
  [ ! -x "$cache/busybox" ] || exit 0
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" && apt-get download --quiet busybox-static >&2 && dpkg-deb --extract ./*.deb . &&
    install -D "$(find . -type f -path '*/bin/busybox')" "$cache/busybox"
)
