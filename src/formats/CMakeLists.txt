mitsuite_library(formats mitsuite_codec mitsuite_parsers mitsuite_protection csv Iconv::Iconv PkgConfig::tinyxml2 Threads::Threads ZLIB::ZLIB)
target_compile_definitions(mitsuite_formats PRIVATE ZLIB_CONST)
