mitsuite_library(parsers mitsuite_model nlohmann_json::nlohmann_json PkgConfig::re2)
