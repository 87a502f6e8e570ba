title: Correctness and contracts
order: 10
asks:
  - Does the logic do what its name, its docs and its callers expect, at the edges too (empty, zero, one, last, absent)?
  - Do shapes, dtypes, devices and units agree from where a value is made to where it is used?
  - Does an invariant or a stored format break? Can data written before the change still be read?
  - What happens on each error path? A silent fallback that can give a wrong answer is worse than an error.
  - Does behaviour change unannounced? Read the removed lines for guards and cases that are gone.
  - Does a change meant for one model or one caller reach others through shared code?
