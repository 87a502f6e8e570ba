# Mines the review history again, and opens or updates one pull request when the rules have changed.
# It needs "Allow GitHub Actions to create and approve pull requests" (Settings, Actions, General).
# GitHub holds the checks of a pull request that a workflow opens until somebody with write access approves them.
name: Refresh review skills

on:
  schedule:
    # Twice a week, because GitHub drops a cache that nobody has read for seven days.
    - cron: "17 4 * * 1,4"
  workflow_dispatch:

permissions: {}

concurrency:
  group: precedent-refresh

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
  refresh:
    runs-on: ubuntu-latest
    timeout-minutes: 330
    permissions:
      contents: write # to push the branch
      pull-requests: write # to open the pull request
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

      # Without a cache the history is fetched again, and the rules keep their ids. Pull requests can read this
      # cache, so do not mine a private repository from a public one.
      - name: Restore the database
        uses: actions/cache/restore@v6
        with:
          path: ${{ runner.temp }}/precedent-db
          key: precedent-db-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: precedent-db-

      - name: Refresh
        id: refresh
        # Shorter than the job's, so that what was fetched is still saved.
        timeout-minutes: 300
        env:
          # The workflow's token has 1,000 points an hour. A read-only token in this secret has 5,000.
          GITHUB_TOKEN: ${{ secrets.PRECEDENT_GITHUB_TOKEN || github.token }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          status=0
          precedent refresh --config "$PRECEDENT_CONFIG" --db "$RUNNER_TEMP/precedent-db/reviews.db" \
            --unattended --summary "$RUNNER_TEMP/summary.md" \
            ${PRECEDENT_LLM:+--llm "$PRECEDENT_LLM"} ${PRECEDENT_MODEL:+--model "$PRECEDENT_MODEL"} \
            ${PRECEDENT_LLM_URL:+--llm-url "$PRECEDENT_LLM_URL"} || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"
          if [ -e "$RUNNER_TEMP/summary.md" ]; then cat "$RUNNER_TEMP/summary.md" >> "$GITHUB_STEP_SUMMARY"; fi
          # 3 is partial work: propose what was done, and fail afterwards.
          [ "$status" = 3 ] || exit "$status"

      - name: Save the database
        if: always() && steps.refresh.outcome != 'skipped'
        uses: actions/cache/save@v6
        with:
          path: ${{ runner.temp }}/precedent-db
          key: precedent-db-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Open or update the pull request
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: precedent/refresh
          TITLE: Refresh the review skills
          BOT: 41898282+github-actions[bot]@users.noreply.github.com
        run: |
          git add --all
          if git diff --cached --quiet; then
            echo "The rules have not changed."
            exit 0
          fi
          gh auth setup-git
          open=$(gh pr list --head "$BRANCH" --json number,isCrossRepository \
            --jq 'map(select(.isCrossRepository | not))[0].number // empty')
          if [ -n "$open" ]; then
            git fetch --quiet --depth 1 origin "$BRANCH"
            if [ "$(git log -1 --format=%ae FETCH_HEAD)" != "$BOT" ]; then
              echo "::warning::Somebody has pushed to pull request $open, so it is left alone. Merge or close it."
              exit 0
            fi
            if git diff --cached --name-only -z | xargs -0 git diff --cached --quiet FETCH_HEAD --; then
              echo "Pull request $open already has these changes."
              exit 0
            fi
          fi
          git -c user.name="github-actions[bot]" -c user.email="$BOT" commit --quiet --message "$TITLE"
          git push --quiet --force origin "HEAD:refs/heads/$BRANCH"
          printf '\n%s\n' "A workflow made this pull request, so its checks wait until somebody with write access approves them." \
            >> "$RUNNER_TEMP/summary.md"
          if [ -n "$open" ]; then
            gh pr edit "$open" --body-file "$RUNNER_TEMP/summary.md"
          else
            gh pr create --head "$BRANCH" --base "$GITHUB_REF_NAME" --title "$TITLE" --body-file "$RUNNER_TEMP/summary.md"
          fi

      - name: Fail if the refresh was incomplete
        if: steps.refresh.outputs.status == '3'
        run: |
          echo "::error::The refresh was incomplete; its log says why. The next run continues it."
          exit 1
