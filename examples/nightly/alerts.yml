# Prometheus rules for the file that mitsuite-nightly.service writes.
groups:
  - name: mitsuite
    rules:
      - alert: MitsuiteRegression
        expr: mitsuite_history_gate_failed == 1
        annotations:
          summary: "The latest run of {{ $labels.result }} failed --{{ $labels.gate }}"
      - alert: MitsuiteCannotTell
        expr: mitsuite_history_gate_cannot_tell == 1
        for: 3d
        annotations:
          summary: "For three nights, {{ $labels.result }} has been too noisy or incomplete for --{{ $labels.gate }}"
      - alert: MitsuiteNotMeasuring
        expr: time() - mitsuite_history_measured_timestamp_seconds > 50 * 3600
        annotations:
          summary: "{{ $labels.result }} has had no run on {{ $labels.machine }} for two nights"
