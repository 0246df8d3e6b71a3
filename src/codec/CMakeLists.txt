mitsuite_library(codec mitsuite_input nlohmann_json::nlohmann_json)
