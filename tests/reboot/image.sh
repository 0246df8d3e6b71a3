# shellcheck shell=bash
# What the scripts that build the test machines' disks share. Each works on the folder "tree", which becomes root.img.

PATH=$PATH:/usr/sbin:/sbin
recipe=$(cat "$0" "${BASH_SOURCE[0]}" | sha256sum)

#   library_packages PROGRAM
library_packages() {
  objdump -p "$1" | awk '$1 == "NEEDED" { print "*/x86_64-linux-gnu/" $2 }' | xargs dpkg -S | cut -d: -f1 | sort -u
}

# It ends the script if the disks were made by the same scripts, and hold every package that is needed.
#   enter_new_image_folder FOLDER PACKAGE-LINES
enter_new_image_folder() {
  if [ "$(cat "$1/complete" 2>/dev/null)" = "$recipe" ] && ! grep -qvxFf "$1/packages" <<<"$2"; then exit 0; fi
  rm -rf "$1"
  mkdir -p "$1"
  cd "$1" || exit
  apt-config dump | grep -i '^Acquire::.*proxy' >proxy.conf || true
}

# At every boot, the disk labelled "case" says what to do.
#   add_case_unit CONSOLE
add_case_unit() {
  cat >tree/etc/systemd/system/case.service <<UNIT
[Unit]
Before=multi-user.target
Wants=dev-disk-by\\x2dlabel-case.device
After=dev-disk-by\\x2dlabel-case.device
[Service]
ExecStart=/bin/sh -c 'mkdir -p /case && mount -o sync LABEL=case /case && exec bash /case/script'
StandardOutput=tty
StandardError=tty
TTYPath=$1
[Install]
WantedBy=multi-user.target
UNIT
  systemctl --quiet --root=tree enable case.service
}

#   make_root_disk MEBIBYTES
make_root_disk() {
  truncate -s $(($1 + 1))M root.img
  echo '2048,,L,*' | sfdisk --quiet root.img
  mke2fs -q -F -t ext4 -L root -E offset=1048576 -d tree root.img "$1M"
}

finish_image() {
  grep -q IMAGE-READY setup.log || { cat setup.log >&2; exit 1; }
  rm -rf tree setup case.img proxy.conf
  echo "$recipe" >complete
}
