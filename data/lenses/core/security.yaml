title: Security and deserialization
order: 20
asks:
  - Can untrusted input reach pickle or another loader that runs code, a shell, a query, a URL or a file path?
  - An unrestricted load is never acceptable, not as a fallback and not for "trusted" files.
  - >-
    A custom loader needs an allow-list that fails closed, a round-trip test, and a test that a malicious payload has no
    effect.
  - Is a permission check removed or weakened, or a secret written to a log, an error or a child process?
