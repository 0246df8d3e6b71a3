
mitsuite_library(model fmt::fmt PkgConfig::re2 PkgConfig::utf8proc)
target_compile_definitions(mitsuite_model PUBLIC MITSUITE_VERSION="${PROJECT_VERSION}")
