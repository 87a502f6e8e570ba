title: User and developer experience
order: 40
asks:
  - Are the defaults safe, and do the options make sense together?
  - Does each error say what to do next?
  - Do examples still run, and does a user whose setup breaks have a way to migrate?
  - Would whoever adds another model or feature have to duplicate this wiring?
  - Do the details of an optimisation leak out to its callers?
