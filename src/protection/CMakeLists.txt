mitsuite_library(protection mitsuite_model mitsuite_host nlohmann_json::nlohmann_json PkgConfig::re2)
