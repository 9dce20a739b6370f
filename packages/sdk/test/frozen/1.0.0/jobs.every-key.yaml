version: 1
duration: 1h
seed: 7
jobs:
  - name: report
    queue: root.prod
    users: ann
    groups: [finance]
    priority: 2
    every: 20m
    from: 5m
    until: 30m
    master: { memory: 2g, vcores: 2 }
    tasks:
      - { count: 12, duration: 45s, memory: 1536m }
      - { count: 1, duration: 2m, memory: 4g, vcores: 2 }
  - name: train
    users: [bo, cy]
    label: gpu
    perHour: 2
    spread: 0.5
    spark:
      executors: 4
      dynamic: true
      memory: 7g
      vcores: 2
      resources: { yarn.io/gpu: 1 }
      driver: 20s
      stages: [{ tasks: 40, duration: 30s }]
