import java.util.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.*;

/** What the drivers ask in a different way of each release. This one is for Hadoop 3.4.1. */
final class Release {
  static Set<String> labelsOf(CapacityScheduler scheduler, CSQueue queue) {
    return queue.getConfiguredNodeLabels();
  }

  static Optional<AbstractLeafQueue> asLeaf(CSQueue queue) {
    return queue instanceof AbstractLeafQueue leaf ? Optional.of(leaf) : Optional.empty();
  }

  /** Only the non-legacy engine gives warnings. */
  static Optional<Set<String>> warningsOf(CapacityScheduler scheduler) {
    if (scheduler.getConfiguration().isLegacyQueueMode()) return Optional.empty();
    Set<String> warnings = new TreeSet<>();
    var handler = scheduler.getCapacitySchedulerQueueManager().getQueueCapacityHandler();
    for (var warning : handler.updateChildren(scheduler.getClusterResource(), scheduler.getRootQueue()).getUpdateWarnings()) {
      warnings.add(warning.getWarningType() + " " + warning.getQueue());
    }
    return Optional.of(warnings);
  }

  static void updateQueues(CapacityScheduler scheduler) {}
}
