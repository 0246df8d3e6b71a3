install(TARGETS mitsuite)
install(TARGETS mitsuite-workload DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/mitsuite)
install(DIRECTORY examples profiles suites DESTINATION ${CMAKE_INSTALL_DATADIR}/mitsuite USE_SOURCE_PERMISSIONS)

# A built program finds its data through this link; an installed one, relative to itself (host/locations.cpp).
file(CREATE_LINK ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/mitsuite-data SYMBOLIC)
