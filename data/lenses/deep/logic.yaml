title: Correctness
modes: deep
order: 10
asks:
  - Off-by-one errors and wrong conditions, at the edges above all.
  - Error paths that lose the error, leave state half changed, or fall back in silence to a wrong answer.
  - State that can change after it was tested and before it is used.
  - Callers that the change breaks, and untrusted input that reaches a loader, a shell, a query or a path.
