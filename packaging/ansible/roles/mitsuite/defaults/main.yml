# The package to install, as scripts/package built it. Leave it empty where mitsuite is already installed.
mitsuite_package: ""
# Installed with it. No service is started, though Debian enables those of postgresql, redis-server and nginx.
mitsuite_workload_packages: [postgresql, redis-server, redis-tools, nginx, apache2-bin, wrk, gimp, rt-tests,
                             qemu-system-x86, busybox-static, e2fsprogs, kmod]

mitsuite_targets: [server-suite]
mitsuite_route: guest
mitsuite_arguments: []
# A result of this name that is finished is only collected; choose another name to measure again.
mitsuite_name: fleet
# The reboot route, and runtime settings that weaken a host, need this to be true.
mitsuite_confirm: false

mitsuite_home: /var/lib/mitsuite-fleet
# How long a host may stay away, in seconds, and how often it may do so.
mitsuite_patience: "{{ 1800 if mitsuite_route == 'reboot' else 60 }}"
mitsuite_reconnects: "{{ 300 if mitsuite_route == 'reboot' else 3 }}"

# On the machine that runs Ansible:
mitsuite_output: "{{ lookup('env', 'PWD') }}/{{ mitsuite_name }}-results"
mitsuite_program: mitsuite
mitsuite_compare_arguments: []
