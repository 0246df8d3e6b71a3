mitsuite_library(report mitsuite_analysis mitsuite_protection)
mitsuite_embed(mitsuite_report report_css ${CMAKE_CURRENT_SOURCE_DIR}/report.css)
