mitsuite_library(host mitsuite_model CURL::libcurl OpenSSL::Crypto PkgConfig::mount)
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/mitsuite)
file(RELATIVE_PATH helpers_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/mitsuite)
target_compile_definitions(mitsuite_host PRIVATE DATA_FROM_BIN="${data_from_bin}" HELPERS_FROM_BIN="${helpers_from_bin}")
