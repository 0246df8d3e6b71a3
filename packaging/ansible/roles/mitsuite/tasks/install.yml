- name: Make the home folder
  ansible.builtin.file:
    path: "{{ mitsuite_home }}"
    state: directory
    mode: "0755"

- name: Copy the scripts that install, run and resume
  ansible.builtin.copy:
    src: "{{ item }}"
    dest: "{{ mitsuite_home }}/{{ item }}"
    mode: "0755"
  loop: [advance, install, packages.sh, packages.txt]

- name: Install mitsuite and the workloads
  when: mitsuite_package | length > 0 or mitsuite_bundle | length > 0
  block:
    - name: Install the workloads
      ansible.builtin.command:
        argv: "{{ [mitsuite_home ~ '/install', 'workloads'] + ([] if mitsuite_workload_packages == 'auto' else mitsuite_workload_packages) }}"
      register: mitsuite_workloads
      changed_when: "'Installing' in mitsuite_workloads.stderr | default('')"
      when: mitsuite_workload_packages | length > 0

    - name: Copy the package
      ansible.builtin.copy:
        src: "{{ mitsuite_package if mitsuite_package is abs else lookup('env', 'PWD') ~ '/' ~ mitsuite_package }}"
        dest: "{{ mitsuite_home }}/mitsuite.deb"
        mode: "0644"
      when: mitsuite_package | length > 0

    - name: Install the package where it fits
      ansible.builtin.command:
        argv: ["{{ mitsuite_home }}/install", package]
      register: mitsuite_install
      changed_when: "'Setting up' in mitsuite_install.stdout | default('')"
      failed_when: mitsuite_install.rc | default(0) not in ([0, 3] if mitsuite_bundle | length > 0 else [0])
      when: mitsuite_package | length > 0

    - name: Copy the bundle
      ansible.builtin.copy:
        src: "{{ mitsuite_bundle if mitsuite_bundle is abs else lookup('env', 'PWD') ~ '/' ~ mitsuite_bundle }}"
        dest: "{{ mitsuite_home }}/bundle.tar.gz"
        mode: "0644"
      when: mitsuite_install.rc | default(3) == 3

    - name: Unpack the bundle
      ansible.builtin.command:
        argv: ["{{ mitsuite_home }}/install", bundle]
      register: mitsuite_unpack
      changed_when: "'Unpacked' in mitsuite_unpack.stdout | default('')"
      when: mitsuite_install.rc | default(3) == 3
