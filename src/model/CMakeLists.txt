mitsuite_library(model mitsuite_text)
target_compile_definitions(mitsuite_model PUBLIC MITSUITE_VERSION="${PROJECT_VERSION}")
