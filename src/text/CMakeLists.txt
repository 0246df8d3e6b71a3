mitsuite_library(text fmt::fmt PkgConfig::re2 PkgConfig::utf8proc)
