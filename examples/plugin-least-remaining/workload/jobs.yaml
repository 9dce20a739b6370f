duration: 1h
jobs:
  - { name: large, queue: root.batch, users: etl, every: 1h, tasks: [{ count: 120, duration: 1m, memory: 2g }] }
  - {
      name: small,
      queue: root.batch,
      users: etl,
      every: 1h,
      from: 2m,
      tasks: [{ count: 12, duration: 1m, memory: 2g }],
    }
