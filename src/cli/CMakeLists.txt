mitsuite_library(cli mitsuite_campaign mitsuite_catalog mitsuite_report mitsuite_upload CLI11::CLI11)

add_executable(mitsuite main.cpp)
target_link_libraries(mitsuite PRIVATE mitsuite_cli)
set_target_properties(mitsuite PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)
add_dependencies(mitsuite mitsuite-workload)
