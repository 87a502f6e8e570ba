title: Tests
order: 60
asks:
  - Do tests reach the new behaviour, the way it fails, and one case like real use?
  - Would each test fail if the code regressed? Look for assertions that cannot fail and mocks that replace the subject.
  - Was a test weakened, skipped or deleted to let the change pass?
  - Ask for a test only by naming the risky behaviour that has none.
