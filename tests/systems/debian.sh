# shellcheck shell=bash
# Other releases of Debian, in folders that are made once and cached. It needs root.

systems_folder=${XDG_CACHE_HOME:-$HOME/.cache}/mitsuite/test-systems

# Makes $systems_folder/NAME, unless it was already made with the same arguments.
#   debian_root NAME RELEASE MMDEBSTRAP-OPTION...
debian_root() {
  local root=$systems_folder/$1
  [ "$(cat "$root.made-from" 2>/dev/null)" != "$*" ] || return 0
  mkdir -p "$systems_folder"
  rm -rf --one-file-system "$root" "$root.made-from"
  apt-config dump | grep -i '^Acquire::.*proxy' >"$root.proxy" || true
  mmdebstrap --quiet --aptopt="$root.proxy" "${@:3}" "$2" "$root" "deb http://deb.debian.org/debian $2 main" >&2
  echo "$*" >"$root.made-from"
}

# Runs a shell command in that system, with a clean environment. Its changes are thrown away, and the current folder is
# its /mnt.
#   in_debian NAME COMMAND
in_debian() {
  local work status=0
  work=$(mktemp -d "$PWD/system.XXXXXX")
  mkdir "$work"/{upper,work,root}
  # shellcheck disable=SC2016 # The inner shell expands these.
  unshare --mount sh -ec '
    root=$1/root
    mount -t overlay -o "lowerdir=$0,upperdir=$1/upper,workdir=$1/work" overlay "$root"
    mount -t proc proc "$root/proc"
    for folder in dev sys; do mount --rbind "/$folder" "$root/$folder"; done
    mount --bind . "$root/mnt"
    cp /etc/resolv.conf /etc/hosts "$root/etc"
    cd "$root"
    pivot_root . srv
    exec env -i HOME=/root PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin http_proxy="$http_proxy" bash -ec "umount --lazy /srv; cd /mnt; $2"
  ' "$systems_folder/$1" "$work" "$2" || status=$?
  rm -rf --one-file-system "$work"
  return "$status"
}
