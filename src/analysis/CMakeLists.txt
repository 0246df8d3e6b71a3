mitsuite_library(analysis mitsuite_model Boost::headers)
