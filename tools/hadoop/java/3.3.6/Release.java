import java.util.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceLimits;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.*;

/** What the drivers ask in a different way of each release. This one is for Hadoop 3.3.6. */
final class Release {
  static Set<String> labelsOf(CapacityScheduler scheduler, CSQueue queue) {
    var configuration = scheduler.getConfiguration();
    return configuration.getConfiguredNodeLabels(queue instanceof AutoCreatedLeafQueue
        ? configuration.getAutoCreatedQueueTemplateConfPrefix(queue.getParent().getQueuePath())
        : queue.getQueuePath());
  }

  static Optional<LeafQueue> asLeaf(CSQueue queue) {
    return queue instanceof LeafQueue leaf ? Optional.of(leaf) : Optional.empty();
  }

  static Optional<Set<String>> warningsOf(CapacityScheduler scheduler) {
    return Optional.empty();
  }

  /** This release works out the limits only when a node joins or leaves, and not when it creates a queue. */
  static void updateQueues(CapacityScheduler scheduler) {
    var cluster = scheduler.getClusterResource();
    scheduler.getRootQueue().updateClusterResource(cluster, new ResourceLimits(cluster));
  }
}
