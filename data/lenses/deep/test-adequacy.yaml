title: Test adequacy
modes: deep
order: 80
asks:
  - For each behaviour that the change claims, name the test that would catch its loss. Report the risky ones with none.
  - Tests that would still pass with the change reverted or broken.
