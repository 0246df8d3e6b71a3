# `cpack` in the build folder makes the Debian package; scripts/package also makes the source tarball.

# Whoever packages it answers for it; by default, the author of the last commit.
execute_process(COMMAND git log -1 "--format=%an <%ae>" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                OUTPUT_VARIABLE author OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
set(CPACK_PACKAGE_CONTACT "${author}" CACHE STRING "The package's maintainer, as NAME <ADDRESS>")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "measure what CPU-vulnerability protections cost")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Runs real servers and operating system benchmarks with the default
protections against Spectre, Meltdown and their kin, and with mitigations=off.
It reports each cost with a confidence interval, and normalizes per machine so
that unlike machines can be compared.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Debian starts the servers that it installs, so those are only suggested.
set(qemu qemu-system-x86)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  set(qemu qemu-system-arm)
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "apache2-bin, apache2-utils, e2fsprogs, kmod, ${qemu}, redis-tools, rt-tests, sysbench, wrk")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "ansible-core, bc, bison, busybox-static, flex, gimp, kexec-tools, linux-source, mariadb-server, nginx, postgresql, redis-server")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(packaging/debian/changelog.in generated/changelog @ONLY)
execute_process(COMMAND gzip -9nf ${PROJECT_BINARY_DIR}/generated/changelog)
install(FILES ${PROJECT_BINARY_DIR}/generated/changelog.gz DESTINATION ${CMAKE_INSTALL_DOCDIR})

include(CPack)
