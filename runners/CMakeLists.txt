mitsuite_library(runners mitsuite_host mitsuite_parsers CURL::libcurl PkgConfig::hiredis PkgConfig::libpq)
