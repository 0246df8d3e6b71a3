# shellcheck shell=bash
# Lets the guide's commands run within a test. PROGRAM is the real mitsuite. The slow tier has real reboots, ssh and systemd.

# Each run is planned as it is written, and then made small on a route that leaves this machine as it is.
# GUESTS=1 keeps the guests, emulated.
small_run() {
  local kept=() route=() accelerator=()
  [[ " $* " != *" --via guest "* ]] || accelerator=(--accel tcg) # Where KVM hangs, trying it takes long.
  "$PROGRAM" "$@" "${accelerator[@]}" --dry-run >/dev/null
  while (($#)); do
    case $1 in
      --via)
        route=(--via runtime --configs 'default,current' --rounds 1)
        [[ $2 != guest || -z ${GUESTS:-} ]] || route=(--via guest --accel tcg --rounds 1 --duration 2)
        shift
        ;;
      --budget) shift ;;
      --each-mitigation | --each-setting | --in-guest | --quick) ;;
      pgbench) kept+=("$1" --only read-only) ;;
      server-suite) kept+=("$1" --only 'Redis GET,read-only') ;;
      *) kept+=("$1") ;;
    esac
    shift
  done
  "$PROGRAM" "${kept[@]}" "${route[@]}" --quick
}

mitsuite() {
  case $1 in
    run) small_run "$@" ;;
    follow) "$PROGRAM" follow "${2#*:}" ;;
    upload) [[ " $* " == *" --dry-run "* ]] && "$PROGRAM" "$@" ;;
    # What a gate decides depends on the scores.
    *) "$PROGRAM" "$@" || [[ $? == [34] ]] ;;
  esac
}

sudo() {
  case $1 in
    mitsuite) "$@" ;;
    cp) ls "${@:2:$#-2}" ;;
    systemctl) test -e "examples/nightly/${*: -1}" ;;
    *) false ;;
  esac
}
