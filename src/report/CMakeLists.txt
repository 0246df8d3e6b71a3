
mitsuite_library(report mitsuite_analysis mitsuite_protection)
target_link_libraries(mitsuite_report PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc mitsuite_formats)
mitsuite_embed(mitsuite_report report_css ${CMAKE_CURRENT_SOURCE_DIR}/report.css)
