cmake_minimum_required(VERSION 3.22)
project(sort_plugin LANGUAGES CXX)

find_package(mitsuite REQUIRED)
add_library(sort MODULE sort.cpp)
target_link_libraries(sort PRIVATE mitsuite::plugin)

# With the definition beside the library, the build folder is a profile.
configure_file(test-definition.xml . COPYONLY)
