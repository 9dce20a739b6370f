/** Every key, at any depth, that `Events` reads of a task's start or end. A `LineShape` gives only these. */
export const TASK_KEYS: ReadonlySet<string> = new Set([
  ...["Stage ID", "Stage Attempt ID", "Task End Reason", "Reason"],
  ...["Task Info", "Task ID", "Index", "Executor ID", "Launch Time", "Finish Time", "Speculative", "Failed", "Killed"],
  ...["Task Executor Metrics", "JVMHeapMemory"],
  ...["Task Metrics", "Executor Run Time", "Executor CPU Time", "Executor Deserialize CPU Time", "JVM GC Time"],
  ...["Peak Execution Memory", "Memory Bytes Spilled", "Disk Bytes Spilled", "Result Size"],
  ...["Input Metrics", "Bytes Read", "Records Read", "Output Metrics", "Bytes Written"],
  ...["Shuffle Read Metrics", "Remote Bytes Read", "Local Bytes Read", "Total Records Read", "Fetch Wait Time"],
  ...["Shuffle Write Metrics", "Shuffle Bytes Written"],
]);
