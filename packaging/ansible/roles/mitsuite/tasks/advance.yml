- name: Take the run further
  when: mitsuite_outcome is undefined
  block:
    - name: Wait for the host to come back
      ansible.builtin.wait_for_connection:
        timeout: "{{ mitsuite_patience | int }}"
        sleep: 5
      when: item > 0

    # raw starts no Python on the host, which would disturb its trials.
    - name: Run or resume, and wait for the end
      ansible.builtin.raw: >-
        {{ ([mitsuite_home ~ '/advance', mitsuite_home, mitsuite_name, '--machine', inventory_hostname, '--via', mitsuite_route]
            + (['--yes'] if mitsuite_confirm | bool else []) + mitsuite_arguments + mitsuite_targets) | map('quote') | join(' ') }}
      register: mitsuite_step
      changed_when: true
      failed_when: false

    - name: Note how it ended
      ansible.builtin.set_fact:
        mitsuite_outcome: "{{ mitsuite_step.stdout | regex_search('mitsuite (done|failed).*') | trim }}"
      when: mitsuite_step.stdout | default('') is search('mitsuite (done|failed)')
