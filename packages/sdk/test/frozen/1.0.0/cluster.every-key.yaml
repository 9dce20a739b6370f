$schema: node_modules/@plancast/cluster/schemas/cluster.v1.json
version: 1
driver: m5.xlarge
workers: 4
worker: { name: rack-a, vcores: 8, memoryGiB: 32, gflops: 320, memoryMBps: 19868, diskReadMBps: 287, diskWriteMBps: 287,
          networkMBps: 312, pricePerHour: 0.384, emrFeePerHour: 0.096, ebsGiB: 128, ebsPricePerGiBMonth: 0.08, emrMemoryGiB: 24 }
billing: emr
launchSeconds: 240
spark:
  spark.executor.cores: 4
yarn:
  yarn.nodemanager.resource.memory-mb: 24576
