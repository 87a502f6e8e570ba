title: Security and deserialization
order: 20
asks:
  - Can untrusted input reach pickle or another loader that runs code, a shell, a query, a URL or a file path?
  - Report every load that can run arbitrary code. Being a last resort, or reading a file said to be safe, is no excuse.
  - >-
    Does a hand-written loader refuse every type that it does not list? Do tests show that saved data comes back intact,
    and that a hostile file runs nothing?
  - Is a permission check removed or weakened, or a secret written to a log, an error or a child process?
