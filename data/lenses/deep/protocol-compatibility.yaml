title: Protocol compatibility
modes: deep
order: 40
words:
  [
    .proto,
    protocol,
    serializ,
    serde,
    msgpack,
    msgspec,
    json.dumps,
    json.loads,
    JSON.stringify,
    JSON.parse,
    struct.pack,
    grpc,
  ]
asks:
  - For every changed message or stored record, can an old peer read what a new one sends?
  - Can a new peer read what an old one sends?
