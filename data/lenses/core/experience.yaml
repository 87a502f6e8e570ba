title: User and developer experience
order: 40
asks:
  - Are the defaults safe, and do the options make sense together?
  - Does each error say what to do next?
  - Do examples still run, and does a user whose setup breaks have a way to migrate?
  - Can the next model or feature reuse this without copying glue?
  - Is tuned code kept behind a plain interface?
