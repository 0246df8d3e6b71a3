include(GoogleTest)

# Tests spend their time in the product, so they are built for compile speed.
add_compile_options(-O0)
math(EXPR CMAKE_UNITY_BUILD_BATCH_SIZE "2 * ${MITSUITE_BATCH}")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC mitsuite_campaign mitsuite_catalog mitsuite_report mitsuite_upload mitsuite_fuzz_targets GTest::gmock_main)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")

# The folders of tests that no program has taken yet.
file(GLOB other_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM other_folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES other_folders)

# One program from the tests in FOLDERS. The remaining arguments are CTest properties.
function(mitsuite_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "FOLDERS;PROPERTIES")
  list(REMOVE_ITEM other_folders ${given_FOLDERS})
  set(other_folders ${other_folders} PARENT_SCOPE)
  list(TRANSFORM given_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${given_FOLDERS})
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support rapidcheck)
  if(NOT name STREQUAL unit)
    add_dependencies(${name}_tests manual)
  endif()
  set(discovery ${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
  gtest_discover_tests(${discovery} TEST_FILTER -*.Alone* PROPERTIES ${given_PROPERTIES})
  # A test named Alone* needs an idle processor.
  gtest_discover_tests(${discovery} TEST_FILTER *.Alone* PROPERTIES ${given_PROPERTIES} RUN_SERIAL TRUE)
endfunction()

mitsuite_tests(cli FOLDERS cli upload PROPERTIES TIMEOUT 300)
mitsuite_tests(reboot FOLDERS reboot PROPERTIES TIMEOUT 3000)
# Each of these measures within network namespaces of its own, and so with a lock of its own.
mitsuite_tests(packaging FOLDERS packaging PROPERTIES TIMEOUT 900)
# Only one run measures at a time on a machine. The cost starts these first, beside all the others.
mitsuite_tests(measuring FOLDERS campaign manual runners routes visit PROPERTIES TIMEOUT 900 RESOURCE_LOCK machine COST 1000)
mitsuite_tests(promises FOLDERS promises PROPERTIES TIMEOUT 900 RESOURCE_LOCK machine COST 1000)
mitsuite_tests(systems FOLDERS systems PROPERTIES TIMEOUT 5400 RESOURCE_LOCK machine COST 1000)
# All the rest, so that a new folder is built without being named here.
mitsuite_tests(unit FOLDERS ${other_folders} PROPERTIES TIMEOUT 600)
