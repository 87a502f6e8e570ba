# Mines the review history again, and opens or updates one pull request when the rules have changed.
# It needs "Allow GitHub Actions to create and approve pull requests" (Settings, Actions, General).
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
        run: |
          status=0
          precedent refresh --config "$PRECEDENT_CONFIG" --db "$RUNNER_TEMP/precedent-db/reviews.db" \
            --summary "$RUNNER_TEMP/summary.md" || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"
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
