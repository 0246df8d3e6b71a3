# shellcheck shell=bash disable=SC2034
# Builds with compilers and libraries from conda-forge, for glibc 2.28. It needs micromamba. Sourced by other scripts.

conda_folder=${XDG_CACHE_HOME:-$HOME/.cache}/mitsuite/conda
conda_libraries=(cli11 fmt libboost-headers libcurl libhiredis libpq libutf8proc nlohmann_json openssl re2
  tinyxml2 tomlplusplus util-linux zlib)

# Makes $conda_folder/NAME, unless it was already made with the same arguments.
#   conda_environment NAME ARGUMENT...
conda_environment() {
  local prefix=$conda_folder/$1
  [ "$(cat "$prefix/made-from" 2>/dev/null)" != "$*" ] || return 0
  rm -rf "$prefix"
  CONDA_OVERRIDE_GLIBC=2.28 micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >&2
  echo "$*" >"$prefix/made-from"
}

#   conda_compiler NAME [GCC-VERSION]
conda_compiler() {
  local platform=linux-aarch64
  [ "$(uname -m)" != x86_64 ] || platform=linux-64
  conda_environment "$1" "gxx_impl_$platform${2:+=$2}" "sysroot_$platform=2.28" cmake ninja patchelf pkg-config
}

# Configures and builds, without this machine's own compilers and shared libraries.
#   conda_build COMPILER-ENVIRONMENT LIBRARY-ENVIRONMENT BUILD-FOLDER CMAKE-ARGUMENT...
conda_build() (
  tools=$conda_folder/$1
  libraries=$conda_folder/$2
  triplet=$(uname -m)-conda-linux-gnu
  export PATH=$tools/bin:$PATH PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig:$libraries/share/pkgconfig
  # conda-forge has no libcsv. The machine's static one needs only a few old functions of glibc, and spares a download.
  static_csv=/usr/lib/$(uname -m)-linux-gnu/libcsv.a
  if [ -e "$static_csv" ]; then
    cp -p "$static_csv" "$libraries/lib"
    cp -p /usr/include/csv.h "$libraries/include"
  fi
  cmake -S . -B "$3" -G Ninja -DCMAKE_C_COMPILER="$tools/bin/$triplet-gcc" -DCMAKE_CXX_COMPILER="$tools/bin/$triplet-g++" -DCMAKE_PREFIX_PATH="$libraries" \
    -DCMAKE_FIND_ROOT_PATH="$libraries;$tools/$triplet/sysroot" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY \
    -DCMAKE_CXX_SCAN_FOR_MODULES=OFF -DCMAKE_CXX_FLAGS="-isystem $libraries/include" \
    -DCMAKE_EXE_LINKER_FLAGS="-L$libraries/lib -Wl,-rpath,$libraries/lib" "${@:4}"
  cmake --build "$3" --parallel "$(nproc)" -- -k 0
)
