import com.fasterxml.jackson.databind.JsonNode;
import java.io.*;
import java.lang.reflect.Method;
import java.util.*;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.server.resourcemanager.*;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.*;
import org.apache.hadoop.yarn.server.security.ApplicationACLsManager;

/** Reads one case to a line, and writes what Hadoop makes of it: the figures, the submissions and the refresh. */
public final class LoadQueues {
  public static void main(String[] arguments) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      System.out.println(Peer.JSON.writeValueAsString(answer(Peer.JSON.readTree(line))));
    }
    System.exit(0);
  }

  static Map<String, Object> answer(JsonNode question) {
    Map<String, Object> answer = new LinkedHashMap<>();
    try (Peer peer = start(question)) {
      answer.put("queues", figuresOf(peer, question.get("partitions")));
      Release.warningsOf(peer.scheduler).ifPresent(warnings -> answer.put("warnings", warnings));
      if (question.has("refresh")) refresh(peer, question, answer);
      List<Object> placements = new ArrayList<>();
      for (JsonNode submission : question.path("submissions")) placements.add(submit(peer, submission, placements.size()));
      answer.put("placements", placements);
      Release.updateQueues(peer.scheduler);
      if (!placements.isEmpty()) answer.put("afterSubmissions", figuresOf(peer, question.get("partitions")));
    } catch (Throwable error) {
      return Map.of("refused", Peer.reasonOf(error));
    }
    return answer;
  }

  static Peer start(JsonNode question) throws Exception {
    Peer peer = new Peer(Peer.configurationOf(question.get("properties")));
    for (JsonNode node : question.get("nodes")) peer.addNode(node);
    Release.updateQueues(peer.scheduler);
    return peer;
  }

  /** By queue and partition: minimum and maximum; for a leaf also its AM, user AM and user limits. */
  static Map<String, Object> figuresOf(Peer peer, JsonNode partitions) {
    Map<String, Object> figures = new TreeMap<>();
    for (CSQueue queue : peer.scheduler.getCapacitySchedulerQueueManager().getQueues().values()) {
      for (JsonNode entry : partitions) {
        String partition = entry.asText();
        if (!Release.labelsOf(peer.scheduler, queue).contains(partition)) continue;
        List<Resource> row = new ArrayList<>(List.of(queue.getEffectiveCapacity(partition), queue.getEffectiveMaxCapacity(partition)));
        Release.asLeaf(queue).ifPresent(leaf -> {
          row.add(leaf.calculateAndGetAMResourceLimitPerPartition(partition));
          row.add(leaf.getUserAMResourceLimitPerPartition(partition, null));
          row.add(leaf.getResourceLimitForActiveUsers(
              "nobody", peer.scheduler.getClusterResource(), partition, SchedulingMode.RESPECT_PARTITION_EXCLUSIVITY));
          figures.put(queue.getQueuePath(), List.of(leaf.getMaxApplications(), leaf.getMaxApplicationsPerUser()));
        });
        figures.put(queue.getQueuePath() + "@" + partition, row.stream().map(Peer::vectorOf).toList());
      }
    }
    return figures;
  }

  static void refresh(Peer peer, JsonNode question, Map<String, Object> answer) {
    try {
      peer.scheduler.reinitialize(Peer.configurationOf(question.get("refresh")), peer.context);
      answer.put("afterRefresh", figuresOf(peer, question.get("partitions")));
    } catch (Throwable error) {
      answer.put("refreshRefused", Peer.reasonOf(error));
    }
  }

  /** Through the ResourceManager's own placement and ACL check, then the scheduler's. It leaves at once. */
  static Map<String, String> submit(Peer peer, JsonNode submission, int number) {
    ApplicationId id = ApplicationId.newInstance(1, number);
    var launch = ContainerLaunchContext.newInstance(null, null, null, null, null, Map.of());
    var request = ApplicationSubmissionContext.newInstance(
        id, submission.get("applicationName").asText(), submission.get("queue").asText(), null, launch, true, false, 1, null);
    UserGroupInformation user = Peer.userOf(submission.get("user").asText(), submission.get("groups"));
    try {
      Method create = RMAppManager.class.getDeclaredMethod("createAndPopulateNewRMApp", ApplicationSubmissionContext.class,
          long.class, UserGroupInformation.class, boolean.class, long.class, RMAppState.class);
      create.setAccessible(true);
      var manager = new RMAppManager(peer.context, peer.scheduler, null, new ApplicationACLsManager(peer.configuration), peer.configuration);
      RMAppImpl application = (RMAppImpl) create.invoke(manager, request, 0L, user, false, -1L, null);
      peer.events.clear();
      peer.scheduler.handle(new AppAddedSchedulerEvent(user.getShortUserName(), request, false, Priority.newInstance(0),
          application.getApplicationPlacementContext()));
      RMAppEvent outcome = (RMAppEvent) peer.events.get(0);
      if (outcome.getType() == RMAppEventType.APP_REJECTED) return Map.of("rejected", outcome.getDiagnosticMsg());
      String queue = ((CSQueue) peer.scheduler.getSchedulerApplications().get(id).getQueue()).getQueuePath();
      peer.scheduler.handle(new AppRemovedSchedulerEvent(id, RMAppState.FINISHED));
      return Map.of("queue", queue);
    } catch (Throwable error) {
      return Map.of("rejected", Peer.reasonOf(error));
    }
  }
}
