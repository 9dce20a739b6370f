import com.fasterxml.jackson.databind.JsonNode;
import java.io.*;
import java.util.*;
import java.util.function.Function;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.server.resourcemanager.ahs.RMApplicationHistoryWriter;
import org.apache.hadoop.yarn.server.resourcemanager.metrics.SystemMetricsPublisher;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.*;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.*;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.constraint.AllocationTagsManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.*;

/**
 * Replays scenarios, one to a line, on the real CapacityScheduler under a controlled clock. Every node sends every
 * heartbeat. Within a millisecond come timers, then preemption, then heartbeats in the order of the nodes.
 */
public final class Replay {
  final Peer peer;
  final JsonNode scenario;
  final Map<String, String> rackOf = new HashMap<>();
  final Map<NodeId, Integer> slotOf = new HashMap<>();
  final Map<ApplicationId, ReplayedJob> jobs = new TreeMap<>();
  /** Each as "ms kind application serial node". */
  final List<String> log = new ArrayList<>();
  final boolean isLogging;
  long now;
  long allocations;
  int ended;

  private final TreeMap<Long, List<Runnable>> timers = new TreeMap<>();
  private final RMNode[] nodes;
  private final long heartbeatMs = 1000;

  public static void main(String[] arguments) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      System.out.println(Peer.JSON.writeValueAsString(new Replay(Peer.JSON.readTree(line)).run()));
    }
    System.exit(0);
  }

  Replay(JsonNode scenario) throws Exception {
    this.scenario = scenario;
    isLogging = !scenario.path("isTimed").asBoolean();
    nodes = new RMNode[scenario.get("nodes").size()];
    peer = new Peer(Peer.configurationOf(scenario.get("properties")));
    peer.context.setRMApplicationHistoryWriter(new RMApplicationHistoryWriter());
    peer.context.setSystemMetricsPublisher(Peer.stub(SystemMetricsPublisher.class, Map.of()));
    peer.context.setAllocationTagsManager(new AllocationTagsManager(peer.context));
  }

  void at(long ms, Runnable action) {
    timers.computeIfAbsent(ms, key -> new ArrayList<>()).add(action);
  }

  long phaseOf(int slot) {
    return slot * heartbeatMs / nodes.length;
  }

  long heartbeatOf(NodeId node, long ms) {
    long phase = phaseOf(slotOf.get(node));
    return phase + Math.floorDiv(ms - phase + heartbeatMs - 1, heartbeatMs) * heartbeatMs;
  }

  Map<String, Object> run() throws Exception {
    for (int slot = 0; slot < nodes.length; slot++) schedule(slot, scenario.get("nodes").get(slot));
    for (JsonNode application : scenario.get("applications")) {
      at(application.get("submittedMs").asLong(), () -> new ReplayedJob(this, application, jobs.size() + 1).submit());
    }
    boolean preempts = peer.configuration.getBoolean("yarn.resourcemanager.scheduler.monitor.enable", false);
    var policy = new ProportionalCapacityPreemptionPolicy(peer.context, peer.scheduler, () -> now);
    long round = preempts ? policy.getMonitoringInterval() : Long.MAX_VALUE;
    long beat = 0, started = 0;
    while (ended < scenario.get("applications").size()) {
      long timer = timers.isEmpty() ? Long.MAX_VALUE : timers.firstKey();
      now = Math.min(Math.min(timer, round), beat / nodes.length * heartbeatMs + phaseOf((int) (beat % nodes.length)));
      if (now > scenario.get("untilMs").asLong()) break;
      // Registering the first nodes is not timed.
      if (started == 0 && beat > 0) started = System.nanoTime();
      if (now == timer) {
        List<Runnable> due = timers.firstEntry().getValue();
        for (int index = 0; index < due.size(); index++) due.get(index).run();
        timers.remove(now);
      } else if (now == round) {
        preempt(policy);
        round += policy.getMonitoringInterval();
      } else heartbeat(nodes[(int) (beat++ % nodes.length)]);
    }
    double seconds = (System.nanoTime() - started) / 1e9;
    peer.close();
    return isLogging ? Map.of("log", log) : Map.of("allocations", allocations, "seconds", seconds);
  }

  private void schedule(int slot, JsonNode node) {
    String name = node.get("name").asText();
    rackOf.put(name, "/" + node.path("rack").asText("rack"));
    at(node.path("joinMs").asLong(), () -> {
      try {
        nodes[slot] = peer.addNode(node, portFor(name, slot));
        slotOf.put(nodes[slot].getNodeID(), slot);
      } catch (Exception error) {
        throw new IllegalStateException(error);
      }
    });
    if (!node.has("failMs")) return;
    at(node.get("failMs").asLong(), () -> {
      var failing = peer.scheduler.getNode(nodes[slot].getNodeID());
      List<RMContainer> lost = new ArrayList<>(failing.getCopiedListOfRunningContainers());
      takeAway(lost, "node-failed", container -> new ReleaseContainerEvent(container));
      peer.scheduler.handle(new NodeRemovedSchedulerEvent(nodes[slot]));
      nodes[slot] = null;
    });
  }

  /** Hadoop gives up the reservation that is first in a hash map of nodes. This port makes that the earliest node's. */
  private static int portFor(String host, int slot) {
    for (int port = 1; ; port++) {
      int hash = NodeId.newInstance(host, port).hashCode();
      if (((hash ^ hash >>> 16) & 63) == slot % 64) return port;
    }
  }

  private void heartbeat(RMNode node) {
    if (node == null) return;
    peer.events.clear();
    peer.scheduler.handle(new NodeUpdateSchedulerEvent(node));
    for (Event<?> event : List.copyOf(peer.events)) {
      if (event.getType() != RMAppAttemptEventType.CONTAINER_ALLOCATED) continue;
      jobs.get(((RMAppAttemptEvent) event).getApplicationAttemptId().getApplicationId()).takeNextContainer();
    }
  }

  private void preempt(ProportionalCapacityPreemptionPolicy policy) {
    peer.events.clear();
    policy.editSchedule();
    List<RMContainer> taken = new ArrayList<>();
    for (Event<?> event : List.copyOf(peer.events)) {
      RMContainer container = ((ContainerPreemptEvent) event).getContainer();
      if (event.getType() != SchedulerEventType.MARK_CONTAINER_FOR_PREEMPTION) taken.add(container);
      else if (container.getState() != RMContainerState.RESERVED) note("marked", container);
    }
    takeAway(taken, "preempted", container -> new ContainerPreemptEvent(container.getApplicationAttemptId(), container,
        container.getState() == RMContainerState.RESERVED ? SchedulerEventType.KILL_RESERVED_CONTAINER : SchedulerEventType.MARK_CONTAINER_FOR_KILLABLE));
  }

  private void takeAway(List<RMContainer> containers, String kind, Function<RMContainer, SchedulerEvent> eventOf) {
    for (RMContainer container : new TreeSet<>(containers)) {
      if (container.completed()) continue;
      boolean wasRunning = container.getState() != RMContainerState.RESERVED;
      peer.scheduler.handle(eventOf.apply(container));
      if (wasRunning) jobs.get(container.getApplicationAttemptId().getApplicationId()).lost(container, kind);
    }
  }

  void note(String kind, RMContainer container) {
    if (!isLogging) return;
    String application = jobs.get(container.getApplicationAttemptId().getApplicationId()).spec.get("id").asText();
    log.add(now + " " + kind + " " + application + " " + container.getContainerId().getContainerId() + " " + container.getNodeId().getHost());
  }
}
