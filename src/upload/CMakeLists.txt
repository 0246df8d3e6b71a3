mitsuite_library(upload mitsuite_catalog mitsuite_store PkgConfig::re2)
