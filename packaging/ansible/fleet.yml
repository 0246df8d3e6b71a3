# Measures on every host of the inventory, and ends with one comparison. Run it again to resume.
- name: Measure
  hosts: all
  serial: "{{ mitsuite_at_once | default(5) }}"
  gather_facts: false
  become: "{{ mitsuite_become | default(true) }}"
  ignore_unreachable: true
  roles:
    - mitsuite

- name: Compare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Merge what was collected
      ansible.builtin.import_role:
        name: mitsuite
        tasks_from: compare
