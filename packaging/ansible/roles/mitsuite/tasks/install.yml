- name: Make the home folder
  ansible.builtin.file:
    path: "{{ mitsuite_home }}"
    state: directory
    mode: "0755"

- name: Copy the script that runs and resumes
  ansible.builtin.copy:
    src: advance
    dest: "{{ mitsuite_home }}/advance"
    mode: "0755"

- name: Copy the package
  ansible.builtin.copy:
    src: "{{ mitsuite_package if mitsuite_package is abs else lookup('env', 'PWD') ~ '/' ~ mitsuite_package }}"
    dest: "{{ mitsuite_home }}/mitsuite.deb"
    mode: "0644"
  when: mitsuite_package | length > 0

- name: Install the workloads
  ansible.builtin.apt:
    name: "{{ mitsuite_workload_packages }}"
    install_recommends: false
    cache_valid_time: 86400
    policy_rc_d: 101
  when: mitsuite_package | length > 0 and mitsuite_workload_packages | length > 0

- name: Install the package
  ansible.builtin.command:
    argv: [apt-get, install, --yes, --no-install-recommends, "{{ mitsuite_home }}/mitsuite.deb"]
  environment:
    DEBIAN_FRONTEND: noninteractive
  register: mitsuite_install
  changed_when: "'Setting up' in mitsuite_install.stdout | default('')"
  when: mitsuite_package | length > 0
