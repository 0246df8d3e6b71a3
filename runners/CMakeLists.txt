mitsuite_library(runners mitsuite_host mitsuite_parsers PkgConfig::hiredis PkgConfig::libpq Threads::Threads ${CMAKE_DL_LIBS})
