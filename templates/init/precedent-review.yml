# Reviews each pull request with the mined skills, and posts the findings as a review.
# It never checks out or runs the pull request's code: the diff is read through the API, and the config and the skills
# are the default branch's. Keep it so, because pull_request_target has a token that can write, even for a fork.
name: Review with precedent

on:
  pull_request_target:
    types: [opened, reopened, synchronize, ready_for_review]

permissions: {}

concurrency:
  group: precedent-review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

env:
  # Anything that npm installs: a tarball's address, or a git address with a commit. There is no default, because
  # precedent is not on the npm registry, and a package of its name there would be somebody else's.
  PRECEDENT_PACKAGE: ${{ vars.PRECEDENT_PACKAGE }}
  PRECEDENT_CONFIG: precedent.config.yaml

jobs:
  review:
    if: ${{ !github.event.pull_request.draft }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pull-requests: write # to post the review
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false

      - name: Install precedent
        run: |
          : "${PRECEDENT_PACKAGE:?Set the repository variable PRECEDENT_PACKAGE to a git or tarball address of precedent}"
          npm install --prefix "$RUNNER_TEMP/precedent" --no-audit --no-fund -- "$PRECEDENT_PACKAGE"
          echo "$RUNNER_TEMP/precedent/node_modules/.bin" >> "$GITHUB_PATH"

      # Without `--post --publish` the findings go only to the run's summary, and pull-requests can be `read`.
      - name: Review
        env:
          GITHUB_TOKEN: ${{ github.token }}
          PULL: ${{ github.event.pull_request.number }}
        run: |
          precedent review "$GITHUB_REPOSITORY#$PULL" --config "$PRECEDENT_CONFIG" --format markdown --post --publish \
            >> "$GITHUB_STEP_SUMMARY"
