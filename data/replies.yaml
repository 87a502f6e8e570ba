# How a maintainer's reply to a posted finding is read. Letter case, punctuation and contractions do not matter, and a
# question says nothing. A reply that has phrases of both lists upholds the finding, as "not a false positive" does.

dismisses:
  - false positive
  - false alarm
  - not applicable
  - does not apply
  - not relevant
  - irrelevant
  - not an issue
  - not a problem
  - not a bug
  - not useful
  - not helpful
  - not needed here
  - intentional
  - this is intended
  - as intended
  - on purpose
  - by design
  - will not fix
  - wontfix
  - fine as is
  - this is fine
  - ignore this
  - ignore the bot
  - bot is wrong
  - noise

upholds:
  - not a false positive
  - not intentional
  - not noise
  - do not ignore
  - bot is right
  - good catch
  - nice catch
  - good point
  - valid point
  - agreed
  - please fix
  - please address
  - fixed
  - addressed
