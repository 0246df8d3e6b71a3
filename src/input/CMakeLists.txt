mitsuite_library(input mitsuite_model PkgConfig::tinyxml2 ZLIB::ZLIB)
target_compile_definitions(mitsuite_input PRIVATE ZLIB_CONST)
