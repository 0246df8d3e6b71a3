mitsuite_library(routes mitsuite_visit mitsuite_merge mitsuite_store)
mitsuite_embed(mitsuite_routes resume_unit ${PROJECT_SOURCE_DIR}/packaging/mitsuite-resume.service)
