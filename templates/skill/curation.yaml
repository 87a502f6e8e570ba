# Your decisions about this skill's rules. Mining reads this file and never rewrites it.
# `precedent rules` writes here and keeps your comments. After editing by hand, `precedent rules apply` updates the Markdown.
#
# requireAcceptance: true     # a new rule waits until it is listed under accept
# accept:
#   - some-rule
# reject:
#   - id: another-rule
#     reason: The linter checks this now.
# edit:
#   some-rule:
#     title: Say it in your own words.
#     severity: high
# merge:
#   some-rule: [its-duplicate]
# add:
#   - title: Add a changelog entry for every new flag.
#     concern: documentation
