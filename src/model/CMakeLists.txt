
mitsuite_library(model fmt::fmt PkgConfig::utf8proc)
target_compile_definitions(mitsuite_model PUBLIC MITSUITE_VERSION="${PROJECT_VERSION}")
