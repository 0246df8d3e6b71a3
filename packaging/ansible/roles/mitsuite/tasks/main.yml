# Nothing here fails the play: a host's trouble goes into mitsuite_problem, and the others go on.
- name: Measure this host
  block:
    - name: Reach the host
      ansible.builtin.ping:
      register: mitsuite_ping

    - name: Give up on a host that cannot be reached
      ansible.builtin.fail:
        msg: "unreachable: {{ mitsuite_ping.msg | default('') }}"
      when: mitsuite_ping is unreachable

    - name: Install
      ansible.builtin.import_tasks: install.yml

    - name: Run, through reboots and lost connections
      ansible.builtin.include_tasks: advance.yml
      loop: "{{ range(mitsuite_reconnects | int) | list }}"

    - name: Collect the result
      ansible.builtin.fetch:
        src: "{{ mitsuite_home }}/results/{{ mitsuite_name }}/composite.xml"
        dest: "{{ mitsuite_output }}/hosts/{{ inventory_hostname }}.xml"
        flat: true
        fail_on_missing: false
      register: mitsuite_fetch

    - name: Judge the outcome
      ansible.builtin.fail:
        msg: "{{ 'unreachable' if mitsuite_fetch is unreachable else mitsuite_outcome | default('the run did not end') }}"
      when: mitsuite_fetch is unreachable or mitsuite_outcome | default('') != 'mitsuite done'

    - name: Note the success
      ansible.builtin.set_fact:
        mitsuite_problem: ""
  rescue:
    - name: Note the trouble
      ansible.builtin.set_fact:
        mitsuite_problem: "{{ ansible_failed_result.stderr | default(ansible_failed_result.msg | default('it failed'), true) }}"
