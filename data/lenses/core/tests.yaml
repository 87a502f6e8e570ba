title: Tests
order: 60
asks:
  - Are the changed contract, its failure and one realistic path covered?
  - Would each test fail if the code regressed? Look for assertions that cannot fail and mocks that replace the subject.
  - Was a test weakened, skipped or deleted to let the change pass?
  - Ask for a test only by naming the risky behaviour that has none.
