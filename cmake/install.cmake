install(TARGETS mitsuite)
install(TARGETS mitsuite-workload DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/mitsuite)
install(DIRECTORY examples profiles suites DESTINATION ${CMAKE_INSTALL_DATADIR}/mitsuite USE_SOURCE_PERMISSIONS)

# A built program finds its data through this link; an installed one, relative to itself (host/locations.cpp).
file(CREATE_LINK ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/mitsuite-data SYMBOLIC)

include(${CMAKE_CURRENT_LIST_DIR}/plugin.cmake)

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
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
