mitsuite_library(input mitsuite_model Iconv::Iconv PkgConfig::tinyxml2 PkgConfig::utf8proc ZLIB::ZLIB)
target_compile_definitions(mitsuite_input PRIVATE ZLIB_CONST)
