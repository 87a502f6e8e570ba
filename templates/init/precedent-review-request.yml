# Starts precedent-review.yml, which knows this workflow by its name. A pull request can rewrite this file for its own
# run, so it has no permissions and no secrets, and the review takes nothing from it.
name: Request a review with precedent

on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review]

permissions: {}

jobs:
  request:
    if: ${{ !github.event.pull_request.draft }}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - run: echo "The workflow 'Review with precedent' starts when this one ends."
