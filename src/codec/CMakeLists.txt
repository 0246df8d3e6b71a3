mitsuite_library(codec mitsuite_model nlohmann_json::nlohmann_json)
