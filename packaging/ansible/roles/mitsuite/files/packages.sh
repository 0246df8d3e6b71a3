# shellcheck shell=bash
# Installs the packages of packages.txt with apt or dnf, and leaves no service started or enabled. Source it.

package_table=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/packages.txt
lock_seconds=1200 # A new machine first installs its own updates.

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Prints debian, fedora, rhel or other. RHEL and its rebuilds also call themselves like Fedora.
#   distribution_family [OS-RELEASE-FILE]
distribution_family() {
  local names
  names=" $(sed -nE 's/^ID(_LIKE)?=//p' "${1:-/etc/os-release}" | tr "\n\"'" '   ')"
  case $names in
    *' debian '* | *' ubuntu '*) echo debian ;;
    *' rhel '*) echo rhel ;;
    *' fedora '*) echo fedora ;;
    *) echo other ;;
  esac
}

#   packages_for FAMILY TASK...
packages_for() {
  awk -v family="$1" -v wanted=" ${*:2} " -v machine="$(uname -m)" '
    /^#/ || NF == 0 { next }
    {
      names["debian"] = $2
      names["fedora"] = $3 == "=" ? names["debian"] : $3
      names["rhel"] = $4 == "=" ? names["fedora"] : $4
      for (i = split($1, tasks, ","); i > 0; i--) {
        sub("-" machine "$", "", tasks[i])
        if (index(wanted, " " tasks[i] " ") && names[family] != "-") print names[family]
      }
    }' "$package_table" | tr , '\n' | sort -u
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

  # shellcheck disable=SC2317,SC2329 # It is the trap's.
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
  as_root rm -f "$policy" "$cluster_rule" # A killed install leaves them, and not every `install` replaces a file.
  printf '#!/bin/sh\n# Only while mitsuite installs packages.\nexit 101\n' | as_root install -m 755 /dev/stdin "$policy"
  echo 'create_main_cluster = false' | as_root install -D -m 644 /dev/stdin "$cluster_rule"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends --no-upgrade \
    --option DPkg::Lock::Timeout="$lock_seconds" "$@"
)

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

announce_packages() {
  echo "Installing these packages and what they depend on: $*"
  echo "No service is started or enabled, and no kernel is installed."
}

# apt-get can wait for dpkg's lock, but not for that of its lists.
update_package_lists() {
  local complaint deadline=$((SECONDS + lock_seconds))
  until complaint=$(as_root env LC_ALL=C apt-get update --quiet 2>&1 >/dev/null); do
    echo "$complaint"
    [[ $complaint == *'Could not get lock'* && $SECONDS -lt $deadline ]] || return 1
    echo "Waiting for that to end."
    sleep 10
  done
}

apt_offers() { apt-cache policy "$1" | grep '^  Candidate: [^(]' >/dev/null; }

# A package that this release lacks is named and left out, as Debian 12 lacks virtiofsd.
install_with_apt() {
  local -x LC_ALL=C
  local missing=() offered=() package
  for package in "$@"; do
    [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  update_package_lists
  for package in "${missing[@]}"; do
    if ! apt_offers "$package"; then
      echo "This release has no package $package."
    elif [ "$package" = busybox-static ] && command -v update-initramfs >/dev/null; then
      unpack_static_busybox
    else
      offered+=("$package")
    fi
  done
  [ ${#offered[@]} -gt 0 ] || return 0
  announce_packages "${offered[@]}"
  install_without_services "${offered[@]}"
}

# RHEL and its rebuilds keep ninja and some headers in a repository of their own that is off by default. These options
# turn it on for one command.
builder_repository_options() {
  as_root dnf --quiet repolist --disabled |
    awk '$1 ~ /^crb$|codeready[-_]builder/ && $1 !~ /debug|source|eus/ { print "--enablerepo=" $1 }'
}

# Whether one of the names in "a|b" is installed.
rpm_has() {
  local name
  for name in ${1//|/ }; do
    if rpm --quiet --query --whatprovides "$name"; then return 0; fi
  done
  return 1
}

# dnf starts and enables no server. Of "a|b", b is tried where the release has no a.
install_with_dnf() {
  local missing=() next=() options package
  for package in "$@"; do
    rpm_has "$package" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  announce_packages "${missing[@]%%|*}"
  mapfile -t options < <(builder_repository_options)
  # Even without strict, dnf fails if it finds none of the names. What is still missing is named below.
  as_root dnf install --assumeyes --setopt=install_weak_deps=False --setopt=strict=0 "${options[@]}" "${missing[@]%%|*}" || true
  for package in "${missing[@]}"; do
    if rpm_has "$package"; then continue; fi
    if [[ $package == *'|'* ]]; then next+=("${package#*|}"); else echo "dnf could not install $package."; fi
  done
  [ ${#next[@]} = 0 ] || install_with_dnf "${next[@]}"
}

#   install_packages FAMILY PACKAGE...
install_packages() {
  if [ "$1" = debian ]; then install_with_apt "${@:2}"; else install_with_dnf "${@:2}"; fi >&2
}

#   install_for TASK...
install_for() {
  local family packages
  family=$(distribution_family /etc/os-release)
  if [ "$family" = other ]; then
    echo "Nothing is installed on this distribution. Debian's names for what is needed: $(packages_for debian "$@" | xargs)" >&2
    return 0
  fi
  mapfile -t packages < <(packages_for "$family" "$@")
  install_packages "$family" "${packages[@]}"
}
