# Two kinds of rack server. The price is what an hour of each is charged at internally.
machines:
  - {
      name: rack-a,
      vcores: 32,
      memoryGiB: 128,
      pricePerHour: 0.6,
      gflops: 1300,
      memoryMBps: 80000,
      diskReadMBps: 2000,
      diskWriteMBps: 1200,
      networkMBps: 1250,
    }
  - {
      name: rack-b,
      vcores: 64,
      memoryGiB: 512,
      pricePerHour: 1.7,
      gflops: 3000,
      memoryMBps: 200000,
      diskReadMBps: 6000,
      diskWriteMBps: 3500,
      networkMBps: 3125,
    }
