# What a plugin is built against: headers only, found with find_package(mitsuite).
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/mitsuite)
install(FILES runners/plugin/plugin.h runners/plugin/interface_v1.h DESTINATION ${headers})
# Release 0.1.0 installed these as well, and a plugin's source may include them.
foreach(header IN ITEMS runners/runner.h model/command.h model/errors.h model/job.h)
  file(CONFIGURE OUTPUT plugin-headers/${header} CONTENT "#include <mitsuite/plugin.h>\n")
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/plugin-headers/ DESTINATION ${headers})
add_library(plugin INTERFACE)
target_include_directories(plugin INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> $<INSTALL_INTERFACE:${headers}>)
target_compile_features(plugin INTERFACE cxx_std_20)
install(TARGETS plugin EXPORT mitsuite)
install(EXPORT mitsuite NAMESPACE mitsuite:: FILE mitsuite-config.cmake DESTINATION ${CMAKE_INSTALL_DATADIR}/cmake/mitsuite)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(mitsuite-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/mitsuite-config-version.cmake DESTINATION ${CMAKE_INSTALL_DATADIR}/cmake/mitsuite)

# Plugins built against release 0.1.0 have the same classes under other names, which UBSan would take for a bad cast.
if(MITSUITE_SANITIZE)
  set_source_files_properties(runners/plugin/adapter_v1.cpp TARGET_DIRECTORY mitsuite_runners
                              PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
