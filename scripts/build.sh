# shellcheck shell=bash
# Configures and builds in build/. Source it from the top of the checkout.

# CMake writes its cache even when it fails, and may keep a missing package's absence there.
configure_build() {
  if [ -e build/build.ninja ] || [ -e build/Makefile ]; then return 0; fi
  rm -f build/CMakeCache.txt
  cmake -S . -B build -G Ninja
}

# One compiler may take most of a GiB, so a small machine runs fewer than it has cores.
#   build_jobs [MEMINFO-FILE]
build_jobs() {
  awk -v cores="$(nproc)" '/^MemAvailable:/ {
    jobs = int($2 / 1048576)
    print (jobs < 1 ? 1 : jobs > cores ? cores : jobs)
  }' "${1:-/proc/meminfo}"
}

#   build_project [CMAKE-BUILD-ARGUMENT...]
build_project() {
  configure_build
  cmake --build build --parallel "$(build_jobs /proc/meminfo)" "$@"
}
