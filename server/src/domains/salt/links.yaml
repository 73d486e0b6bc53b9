# Where a finding can name what it failed on, as a blocked state does, it has `needs` instead.
version: 1
links:
  - cause: { code: [salt.master-key, salt.key-refused, salt.key-pending, salt.bad-answer] }
    effect: { code: salt.master-unreachable }
    confidence: likely
    misleading: true
    because: A minion reports any failed sign-in as a master that does not respond.

  - cause: { code: salt.git-remote, facts: { role: git_pillar } }
    effect: { code: salt.pillar-failed }
    confidence: likely
    because: The pillar comes from that repository.

  - cause: { code: [salt.master-dns, salt.port-closed] }
    effect: { code: salt.master-unreachable }
    because: A minion must resolve its master's name and reach its ports.

  - cause: { code: [salt.master-unreachable, salt.master-dns, salt.master-key, salt.key-refused] }
    effect: { code: salt.return-lost }
    because: A minion must be signed in to its master to return a job.

  - cause: { code: salt.key-refused, facts: { side: master } }
    effect: [{ code: salt.key-refused, facts: { side: minion } }, { code: salt.bad-answer }]
    confidence: likely
    because: Only the master logs why it refuses a key.

  - cause: { code: salt.master-key }
    effect: { code: salt.token-invalid }
    because: A minion encrypts its token with the master's key that it has cached.

  # At its default level a minion's log does not name the minion, so these cannot go by the subject.
  - cause:
      code:
        - salt.master-dns
        - salt.master-key
        - salt.key-refused
        - salt.key-pending
        - salt.master-unreachable
        - salt.bad-answer
        - salt.port-closed
        - salt.config-invalid
        - salt.wrong-user
        - salt.syndic-failed
        - salt.job-cache
    effect: { code: salt.no-return }
    confidence: likely
    because: A minion can return a job only while it runs and is signed in to a master that works.

  - cause:
      - { code: salt.exception, facts: { crashed: true } }
      - { code: salt.exception, facts: { ofTransport: true } }
    effect: { code: [salt.no-return, salt.job-cut-off, salt.master-unreachable] }
    confidence: likely
    because: A process returns nothing if it has crashed, or cannot exchange messages.

  - cause: { code: [salt.key-pending, salt.key-refused] }
    effect: { code: salt.no-match }
    confidence: likely
    because: A target matches only minions whose keys are accepted.

  - cause: { code: salt.exception, facts: { ofEveryJob: true } }
    effect: { code: [salt.job-cache, salt.no-return, salt.master-unreachable, salt.bad-answer] }
    confidence: likely
    because: The master met that exception as it handled a job.

  - cause: { code: [salt.git-remote, salt.wrong-user] }
    effect: { code: salt.preflight-failed }
    confidence: likely
    because: That is one of the checks that the master makes as it starts.

  - cause: { code: [salt.git-remote, salt.git-lock], facts: { role: gitfs } }
    effect: { code: [salt.render-failed, salt.state-failed], facts: { isFileMissing: true } }
    confidence: likely
    because: The file may be in that repository.

  - cause: { code: salt.cloud-failed }
    effect: { code: salt.exception }
    confidence: likely
    because: salt-cloud logs the traceback of that error.

  - cause: [{ code: salt.exception, facts: { ofImport: true } }, { code: salt.grains-missing }]
    effect: { code: [salt.job-failed, salt.state-failed, salt.render-failed], facts: { isUnavailable: true } }
    confidence: likely
    because: A function or a grain is not available while its module does not load.

  - cause: { code: salt.exception, facts: { ofEveryJob: true } }
    effect: { code: [salt.render-failed, salt.state-failed], facts: { isFileMissing: true } }
    confidence: likely
    because: To a minion, a file that the master cannot serve is missing.
