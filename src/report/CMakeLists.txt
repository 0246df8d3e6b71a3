mitsuite_library(report mitsuite_analysis mitsuite_protection)

file(READ report.css report_css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report.css)
file(CONFIGURE OUTPUT generated/report_css.h CONTENT "inline constexpr const char* report_css = R\"css(@report_css@)css\";\n" @ONLY)
target_include_directories(mitsuite_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
