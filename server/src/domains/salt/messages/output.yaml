# What must not pass for healthy, in output that is not read in full.
version: 1
rules:
  - code: salt.result-false
    regex: "^\\s{0,500}u?'result': False[,}]"
    when: { level: none }
    title: A state has failed, in output that is not read in full
    help: The lines around it name the state and give its comment. For a full diagnosis, run the command again without --out=pprint, or with --out=json.
    severity: error
    final: result
    upstream: "salt: salt/output/pprint_out.py"
    examples:
      - |
        $ salt web01 state.apply --out=pprint
        {'web01': {'pkg_|-nginx_|-nginx_|-installed': {'changes': {},
                                                       'result': False,
    counterexamples:
      - "[DEBUG   ] Returning {'result': False, 'comment': 'No beacons are set'}"
