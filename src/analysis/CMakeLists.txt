mitsuite_library(analysis mitsuite_pooling Boost::headers)
