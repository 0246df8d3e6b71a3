# A small program of its own: what fork and exec cost depends on the size of the program that calls them.
add_executable(mitsuite-workload main.cpp compilebench.cpp osbench.cpp syscall.cpp ../src/host/own_time.cpp)
target_include_directories(mitsuite-workload PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(mitsuite-workload PRIVATE Threads::Threads)
target_link_options(mitsuite-workload PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(mitsuite-workload PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
