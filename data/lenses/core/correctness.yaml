title: Correctness and contracts
order: 10
asks:
  - Does the logic do what its name, its docs and its callers expect, at the edges too (empty, zero, one, last, absent)?
  - Do shapes, dtypes, devices and units agree from where a value is made to where it is used?
  - Does an invariant or a stored format break? Can data written before the change still be read?
  - What happens on each error path? Failing is better than carrying on unnoticed with a result that may be false.
  - Does anything behave differently without the description saying so? Read the removed lines for guards and cases that are gone.
  - If shared code was edited for one model or caller, who else is affected?
