# The Debian package and the bundle, as scripts/package built them. A host gets the package where apt can install it, and
# else the bundle. Leave both empty where mitsuite is already installed.
mitsuite_package: ""
mitsuite_bundle: ""
# Installed with either: a list of package names, or "auto" for what server-suite and guests need on each host's
# distribution. No service is started or enabled.
mitsuite_workload_packages: auto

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
