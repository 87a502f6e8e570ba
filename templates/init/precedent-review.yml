# Reviews each pull request with the mined skills, and posts the findings as a review.
# A fork's own run can neither post nor read a secret, and public repositories block pull_request_target by default.
# So this runs from the default branch, after precedent-review-request.yml. Its token can write: never let it check
# out the pull request, or download what that run uploaded. The diff is read through the API.
name: Review with precedent

on:
  workflow_run:
    workflows: [Request a review with precedent]
    types: [completed]

permissions: {}

concurrency:
  group: precedent-review-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}
  cancel-in-progress: true

env:
  # Anything that npm installs: a tarball's address, or a git address with a commit. There is no default, because
  # precedent is not on the npm registry, and a package of its name there would be somebody else's.
  PRECEDENT_PACKAGE: ${{ vars.PRECEDENT_PACKAGE }}
  PRECEDENT_CONFIG: precedent.config.yaml
  # Optional, as --llm, --model and --llm-url. The key goes in the secret ANTHROPIC_API_KEY or OPENAI_API_KEY.
  PRECEDENT_LLM: ${{ vars.PRECEDENT_LLM }}
  PRECEDENT_MODEL: ${{ vars.PRECEDENT_MODEL }}
  PRECEDENT_LLM_URL: ${{ vars.PRECEDENT_LLM_URL }}

jobs:
  review:
    if: ${{ github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion == 'success' }}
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

      # The refresh workflow saves it. With it, a review also recalls what was said about similar code.
      - name: Restore the database
        uses: actions/cache/restore@v6
        with:
          path: ${{ runner.temp }}/precedent-db
          key: precedent-db-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: precedent-db-

      # Without `--post --publish` the findings go only to the run's summary, and pull-requests can be `read`.
      - name: Review
        env:
          GITHUB_TOKEN: ${{ github.token }}
          HEAD: ${{ github.event.workflow_run.head_repository.owner.login }}:${{ github.event.workflow_run.head_branch }}
          HEAD_SHA: ${{ github.event.workflow_run.head_sha }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          # The event names no pull request that comes from a fork, so GitHub is asked for the branch's.
          pulls=$(gh api --method GET "repos/$GITHUB_REPOSITORY/pulls" --raw-field state=open --raw-field head="$HEAD" \
            --jq '.[] | select(.head.sha == env.HEAD_SHA and (.draft | not)) | .number')
          [ -n "$pulls" ] || echo "No pull request that is ready for review is at this commit any more."
          # With no key and no server, a model that the config names is left out.
          [ -n "$ANTHROPIC_API_KEY$OPENAI_API_KEY$PRECEDENT_LLM$PRECEDENT_LLM_URL" ] || PRECEDENT_LLM=none
          for pull in $pulls; do
            precedent review "$GITHUB_REPOSITORY#$pull" --config "$PRECEDENT_CONFIG" \
              --db "$RUNNER_TEMP/precedent-db/reviews.db" --format markdown --post --publish \
              ${PRECEDENT_LLM:+--llm "$PRECEDENT_LLM"} ${PRECEDENT_MODEL:+--model "$PRECEDENT_MODEL"} \
              ${PRECEDENT_LLM_URL:+--llm-url "$PRECEDENT_LLM_URL"} >> "$GITHUB_STEP_SUMMARY"
          done
