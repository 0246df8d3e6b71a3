set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Headers dominate compile time, so a folder's files are compiled in batches. scripts/lint takes each folder whole,
# so file-local names must be unique within a folder.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile several files as one unit")
set(MITSUITE_BATCH 10 CACHE STRING "How many files make one unit; 0 for a whole folder")
set(CMAKE_UNITY_BUILD_BATCH_SIZE ${MITSUITE_BATCH})

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # So that one checkout can use what another has compiled, in whatever locale.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
                                  CCACHE_SLOPPINESS=locale ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC 12 raises it for plain std::string assignments.
endif()
if(MITSUITE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(MITSUITE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -O1 -gline-tables-only)
endif()
if(MITSUITE_WERROR)
  add_compile_options(-Werror)
endif()

# Makes the sources of the current folder the library mitsuite_NAME, which links the remaining arguments.
function(mitsuite_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(mitsuite_${name} STATIC ${sources})
  target_include_directories(mitsuite_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
  target_link_libraries(mitsuite_${name} PUBLIC ${ARGN})
endfunction()

# Offers a text file to TARGET as the constant NAME, in the header NAME.h.
function(mitsuite_embed target name file)
  file(READ ${file} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(CONFIGURE OUTPUT generated/${name}.h CONTENT "inline constexpr const char* @name@ = R\"text(@text@)text\";\n" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
