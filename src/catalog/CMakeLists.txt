mitsuite_library(catalog mitsuite_formats toml)
