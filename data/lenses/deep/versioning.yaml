title: Versioning and boundaries
modes: deep
order: 50
words:
  [
    package.json,
    pyproject.toml,
    Cargo.toml,
    go.mod,
    requirements,
    setup.py,
    __all__,
    deprecat,
    cfg(feature,
    "#ifdef",
    ImportError,
  ]
asks:
  - Changes to the public surface that the version or the docs do not announce.
  - Pins that disagree with what the code now needs.
  - Does it build and import with each optional feature on, and with each off?
