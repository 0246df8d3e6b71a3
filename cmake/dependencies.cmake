find_package(Boost 1.74 REQUIRED)
find_package(CURL REQUIRED)
find_package(Iconv REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)
pkg_check_modules(mount REQUIRED IMPORTED_TARGET mount)

# Amazon Linux and RHEL have no packages for most of the libraries below.
include(FetchContent)

# Unless TARGET has been found, this builds it from a fixed COMMIT of a REPOSITORY on GitHub.
# INCLUDE lists folders in that repository, and SOURCES lists patterns of its files.
function(mitsuite_download_if_missing target repository commit)
  if(TARGET ${target})
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 3 given "" "" "INCLUDE;SOURCES")
  cmake_path(GET repository FILENAME name)
  set(folder ${PROJECT_BINARY_DIR}/downloads/${name}/${name})
  message(STATUS "${name} is not installed, so it comes from https://github.com/${repository}")
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository} GIT_TAG ${commit} GIT_SUBMODULES ""
                       SOURCE_DIR ${folder} SOURCE_SUBDIR no-build-of-its-own)
  FetchContent_MakeAvailable(${name})
  if(given_SOURCES)
    list(TRANSFORM given_SOURCES PREPEND ${folder}/)
    file(GLOB sources ${given_SOURCES})
    add_library(downloaded_${name} STATIC ${sources})
    set_target_properties(downloaded_${name} PROPERTIES UNITY_BUILD OFF COMPILE_OPTIONS -w EXPORT_COMPILE_COMMANDS OFF)
  else()
    add_library(downloaded_${name} INTERFACE)
  endif()
  list(TRANSFORM given_INCLUDE PREPEND ${folder}/)
  target_include_directories(downloaded_${name} SYSTEM INTERFACE ${given_INCLUDE})
  set_target_properties(downloaded_${name} PROPERTIES INCLUDE_DIRECTORIES "${given_INCLUDE}")
  add_library(${target} ALIAS downloaded_${name})
endfunction()

find_package(CLI11 QUIET)
mitsuite_download_if_missing(CLI11::CLI11 CLIUtils/CLI11 6c7b07a878ad834957b98d0f9ce1dbe0cb204fc9 # 2.4.2
  INCLUDE include)

find_package(fmt QUIET)
mitsuite_download_if_missing(fmt::fmt fmtlib/fmt e69e5f977d458f2650bb346dadf2ad30c5320281 # 10.2.1
  INCLUDE include SOURCES src/format.cc)

find_package(nlohmann_json 3.10 QUIET)
mitsuite_download_if_missing(nlohmann_json::nlohmann_json nlohmann/json 9cca280a4d0ccf0c08f47a99aa71d1b0e52f8d03 # 3.11.3
  INCLUDE single_include)

find_package(tomlplusplus 3.3 QUIET)
mitsuite_download_if_missing(tomlplusplus::tomlplusplus marzer/tomlplusplus 30172438cee64926dc41fdd9c11fb3ba5b2ba9de # 3.4.0
  INCLUDE include)

pkg_check_modules(hiredis QUIET IMPORTED_TARGET hiredis)
mitsuite_download_if_missing(PkgConfig::hiredis redis/hiredis 60e5075d4ac77424809f855ba3e398df7aacefe8 # 1.2.0
  INCLUDE .. SOURCES alloc.c async.c hiredis.c net.c read.c sds.c)

# Later releases also need Abseil.
pkg_check_modules(re2 QUIET IMPORTED_TARGET re2)
mitsuite_download_if_missing(PkgConfig::re2 google/re2 3a8436ac436124a57a4e22d5c8713a2d42b381d7 # 2023-03-01
  INCLUDE . SOURCES re2/*.cc util/rune.cc util/strutil.cc)

pkg_check_modules(tinyxml2 QUIET IMPORTED_TARGET tinyxml2)
mitsuite_download_if_missing(PkgConfig::tinyxml2 leethomason/tinyxml2 321ea883b7190d4e85cae5512a12e5eaa8f8731f # 10.0.0
  INCLUDE . SOURCES tinyxml2.cpp)

pkg_check_modules(utf8proc QUIET IMPORTED_TARGET libutf8proc)
mitsuite_download_if_missing(PkgConfig::utf8proc JuliaStrings/utf8proc 34db3f7954e9298e89f42641ac78e0450f80a70d # 2.9.0
  INCLUDE . SOURCES utf8proc.c)

find_path(CSV_INCLUDE_DIR csv.h)
find_library(CSV_LIBRARY csv)
if(CSV_INCLUDE_DIR AND CSV_LIBRARY)
  add_library(csv INTERFACE)
  target_include_directories(csv SYSTEM INTERFACE ${CSV_INCLUDE_DIR})
  target_link_libraries(csv INTERFACE ${CSV_LIBRARY})
endif()
mitsuite_download_if_missing(csv rgamble/libcsv b1d5212831842ee5869d99bc208a21837e4037d5 # 3.0.3
  INCLUDE . SOURCES libcsv.c)

if(MITSUITE_TESTS)
  find_package(GTest REQUIRED)
  find_package(rapidcheck QUIET)
  mitsuite_download_if_missing(rapidcheck emil-e/rapidcheck ff6af6fc683159deb51c543b065eba14dfcf329b
    INCLUDE include extras/gtest/include SOURCES src/*.cpp src/detail/*.cpp src/gen/*.cpp src/gen/detail/*.cpp)
endif()
