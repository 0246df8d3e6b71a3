mitsuite_library(upload mitsuite_store PkgConfig::re2)
