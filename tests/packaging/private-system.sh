# shellcheck shell=bash
# Within a mount namespace: lets packages be installed without a trace on the real system.
#   private_system FOLDER
private_system() {
  local name
  mkdir -p "$1"
  mount -t tmpfs tmpfs "$1"
  for name in usr etc var/lib var/cache var/log; do
    mkdir -p "$1/$name/upper" "$1/$name/work"
    mount -t overlay -o "lowerdir=/$name,upperdir=$1/$name/upper,workdir=$1/$name/work" overlay "/$name"
  done
  mount -t tmpfs -o mode=755 tmpfs /run
  rm -f /var/lib/man-db/auto-update
  ip link set lo up
}
