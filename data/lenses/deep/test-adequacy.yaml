title: Test adequacy
modes: deep
order: 80
asks:
  - Take each thing that the change promises, and find the test that fails without it. Report the risky ones with none.
  - Tests that would still pass with the change reverted or broken.
