- name: See which hosts have a result
  ansible.builtin.set_fact:
    mitsuite_files: "{{ groups['all'] | map('regex_replace', '^', mitsuite_output ~ '/hosts/') | map('regex_replace', '$', '.xml') | select('file') | list }}"
    mitsuite_trouble: []

# From Ansible 2.19 on, a template with a loop gives text or nothing, and never a list.
- name: Gather the trouble of each host
  ansible.builtin.set_fact:
    mitsuite_trouble: "{{ mitsuite_trouble + [item ~ ': ' ~ mitsuite_its_problem.split() | join(' ')] }}"
  vars:
    mitsuite_its_problem: "{{ hostvars[item].mitsuite_problem | default('not run') }}"
  loop: "{{ groups['all'] }}"
  when: mitsuite_its_problem | length > 0

- name: Make the output folder
  ansible.builtin.file:
    path: "{{ mitsuite_output }}"
    state: directory
    mode: "0755"

- name: List the hosts that had trouble
  ansible.builtin.copy:
    content: "{{ (mitsuite_trouble + ['']) | join('\n') }}"
    dest: "{{ mitsuite_output }}/failed-hosts.txt"
    mode: "0644"

- name: Merge the results
  ansible.builtin.command:
    argv: "{{ [mitsuite_program, 'merge', '-o', mitsuite_output ~ '/fleet.xml'] + mitsuite_files }}"
  changed_when: true
  when: mitsuite_files | length > 0

# The current route gives one side at a time.
- name: Write the comparison
  ansible.builtin.command:
    argv: "{{ [mitsuite_program, 'compare', mitsuite_output ~ '/fleet.xml', '-o', mitsuite_output ~ '/' ~ item] + mitsuite_compare_arguments }}"
  loop: [report.html, comparison.txt]
  register: mitsuite_comparison
  changed_when: true
  failed_when: mitsuite_comparison.rc != 0 and (mitsuite_route != 'current' or 'nothing to compare' not in mitsuite_comparison.stderr)
  when: mitsuite_files | length > 0

- name: Show the comparison
  ansible.builtin.debug:
    msg: "{{ lookup('file', mitsuite_output ~ '/comparison.txt').splitlines() }}"
  when: mitsuite_files | length > 0 and (mitsuite_output ~ '/comparison.txt') is file

- name: Say which hosts are missing
  ansible.builtin.fail:
    msg: "{{ ['Run the playbook again to resume on these hosts:'] + mitsuite_trouble }}"
  when: mitsuite_trouble | length > 0
