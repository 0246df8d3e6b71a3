install(TARGETS mitsuite)
install(TARGETS mitsuite-workload DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/mitsuite)
install(DIRECTORY examples profiles suites DESTINATION ${CMAKE_INSTALL_DATADIR}/mitsuite USE_SOURCE_PERMISSIONS)

# A built program finds its data through this link; an installed one, relative to itself (host/locations.cpp).
file(CREATE_LINK ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/mitsuite-data SYMBOLIC)

# What a plugin is built against: headers only, found with find_package(mitsuite).
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/mitsuite)
install(FILES runners/plugin.h DESTINATION ${headers})
install(FILES runners/runner.h DESTINATION ${headers}/runners)
install(FILES src/model/command.h src/model/errors.h src/model/job.h DESTINATION ${headers}/model)
add_library(plugin INTERFACE)
target_include_directories(plugin INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> $<INSTALL_INTERFACE:${headers}>)
target_compile_features(plugin INTERFACE cxx_std_20)
install(TARGETS plugin EXPORT mitsuite)
install(EXPORT mitsuite NAMESPACE mitsuite:: FILE mitsuite-config.cmake DESTINATION ${CMAKE_INSTALL_DATADIR}/cmake/mitsuite)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(mitsuite-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/mitsuite-config-version.cmake DESTINATION ${CMAKE_INSTALL_DATADIR}/cmake/mitsuite)

# The program describes its own commands.
set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${generated}/mitsuite.1.gz ${generated}/mitsuite ${generated}/_mitsuite
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
  COMMAND mitsuite generate man > ${generated}/mitsuite.1
  COMMAND gzip -9nf ${generated}/mitsuite.1
  COMMAND mitsuite generate bash > ${generated}/mitsuite
  COMMAND mitsuite generate zsh > ${generated}/_mitsuite
  DEPENDS mitsuite)
add_custom_target(manual ALL DEPENDS ${generated}/mitsuite.1.gz)
install(FILES ${generated}/mitsuite.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/mitsuite DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${generated}/_mitsuite DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

install(FILES packaging/mitsuite-resume.service DESTINATION lib/systemd/system)
install(DIRECTORY packaging/ansible DESTINATION ${CMAKE_INSTALL_DATADIR}/mitsuite USE_SOURCE_PERMISSIONS)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
