title: Maintainability
order: 70
asks:
  - Do public interfaces have types and docs, as their neighbours do?
  - Is output logged rather than printed?
  - Are settings explicit, rather than hidden in constants, globals or the environment?
  - Does a new or changed dependency follow the project's policy on pins and optional imports?
