cmake_minimum_required(VERSION 3.22)
project(mitsuite VERSION 0.3.0 LANGUAGES C CXX)

option(MITSUITE_TESTS "Build the tests" OFF)
option(MITSUITE_WERROR "Treat compiler warnings as errors" OFF)
option(MITSUITE_SANITIZE "Build with ASan and UBSan" OFF)
option(MITSUITE_FUZZ "Build the fuzzer; needs Clang" OFF)

include(GNUInstallDirs)
include(cmake/build-settings.cmake)
include(cmake/dependencies.cmake)

foreach(folder IN ITEMS text model pooling host protection codec formats merge store catalog analysis report visit routes campaign
                       upload cli)
  add_subdirectory(src/${folder})
endforeach()
add_subdirectory(parsers)
add_subdirectory(runners)
add_subdirectory(workloads)

include(cmake/install.cmake)
include(cmake/package.cmake)

if(MITSUITE_TESTS OR MITSUITE_FUZZ)
  add_subdirectory(fuzz)
endif()
if(MITSUITE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
