# Accounts whose comments are never feedback. A login that ends in [bot], or whose type is Bot, needs no entry:
# these are the ones that appear without either, because GraphQL drops the suffix, a dump lost the type, or the bot
# runs as an ordinary user. Letter case is ignored. For your own, set mining.denyReviewers in the config.

logins:
  - azure-pipelines
  - bors
  - chatgpt-codex-connector
  - cla-assistant
  - claassistant
  - codecov
  - codecov-commenter
  - codecov-io
  - coderabbitai
  - copilot
  - copilot-pull-request-reviewer
  - copilot-swe-agent
  - coveralls
  - cubic-dev-ai
  - dependabot
  - devin-ai-integration
  - dosubot
  - elasticmachine
  - ellipsis-dev
  - gemini-code-assist
  - github-actions
  - github-advanced-security
  - googlebot
  - graphite-app
  - greptile-apps
  - mergify
  - netlify
  - pre-commit-ci
  - pytorchbot
  - pytorchmergebot
  - qodo-merge-pro
  - renovate
  - rustbot
  - seer-by-sentry
  - sonarcloud
  - sonarqubecloud
  - sourcery-ai
  - sparkqa
  - vercel

# The separator matters: people are called talbot and abbot.
suffixes: ["[bot]", -bot, _bot, -robot]
