mitsuite_library(parsers mitsuite_model PkgConfig::re2)
