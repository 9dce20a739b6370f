# Notebooks that sit in ACCEPTED while the cluster is mostly idle.
duration: 4h
jobs:
  - { name: ingest, queue: batch, users: etl, every: 30m, tasks: [{ count: 400, duration: 2m, memory: 4g }] }
  - name: notebook
    queue: analytics
    users: [ann, bo, cy, di]
    perHour: 20
    master: { memory: 4g }
    spark: { executors: 4, memory: 8g, vcores: 2, driver: 2m, stages: [{ tasks: 60, duration: 30s }] }
