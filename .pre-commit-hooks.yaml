- id: precedent
  name: precedent review
  description: Checks the staged changes against the rules mined from this repository's reviews.
  entry: precedent review --staged --llm none
  args: [--fail-on, blocking]
  language: node
  pass_filenames: false
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
