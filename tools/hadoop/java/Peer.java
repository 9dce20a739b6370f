import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.util.*;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.security.*;
import org.apache.hadoop.yarn.LocalConfigurationProvider;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.*;
import org.apache.hadoop.yarn.nodelabels.NodeLabelsStore;
import org.apache.hadoop.yarn.security.YarnAuthorizationProvider;
import org.apache.hadoop.yarn.server.resourcemanager.*;
import org.apache.hadoop.yarn.server.resourcemanager.nodelabels.RMNodeLabelsManager;
import org.apache.hadoop.yarn.server.resourcemanager.placement.PlacementManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.ContainerAllocationExpirer;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeAddedSchedulerEvent;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/** The real CapacityScheduler, on the calling thread. No service is started, so nothing listens on any socket. */
final class Peer implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();

  final CapacityScheduler scheduler;
  final RMContextImpl context;
  final Configuration configuration;
  /** What the scheduler has sent to the rest of the ResourceManager. */
  final List<Event<?>> events = new ArrayList<>();

  private final RMNodeLabelsManager labels = new RMNodeLabelsManager() {
    @Override protected void initNodeLabelStore(Configuration conf) { store = stub(NodeLabelsStore.class, Map.of()); }
    @Override protected void initDispatcher(Configuration conf) { dispatcher = null; }
  };

  Peer(Configuration configuration) throws Exception {
    this.configuration = configuration;
    Groups.getUserToGroupsMappingService(configuration);
    DefaultMetricsSystem.setMiniClusterMode(true);
    QueueMetrics.clearQueueMetrics();
    DefaultMetricsSystem.shutdown();
    YarnAuthorizationProvider.destroy();
    ResourceUtils.resetResourceTypes(configuration);

    scheduler = new CapacityScheduler();
    EventHandler<Event<?>> collector = events::add;
    Dispatcher dispatcher = stub(Dispatcher.class, Map.of("getEventHandler", collector));
    context = new RMContextImpl(dispatcher, new ContainerAllocationExpirer(dispatcher), null, null, null, null, null, null, null);
    context.setYarnConfiguration(configuration);
    context.setConfigurationProvider(new LocalConfigurationProvider() {
      @Override public InputStream getConfigurationInputStream(Configuration conf, String name) { return null; }
    });
    context.setNodeLabelManager(labels);
    context.setQueuePlacementManager(new PlacementManager());
    context.setScheduler(scheduler);
    context.setSchedulerRecoveryStartAndWaitTime(-1);
    labels.init(configuration);
    scheduler.setConf(configuration);
    scheduler.setRMContext(context);
    scheduler.init(configuration);
  }

  /** `properties` is a map of keys, or a list of the texts of XML files, which Hadoop itself then reads. */
  static Configuration configurationOf(JsonNode properties) {
    Configuration configuration = new YarnConfiguration();
    configuration.setBoolean(YarnConfiguration.NODE_LABELS_ENABLED, true);
    // A user's groups are those that a case states, never this machine's.
    configuration.set("hadoop.security.group.mapping", StatedGroups.class.getName());
    if (properties.isArray()) {
      for (JsonNode xml : properties) {
        Configuration file = new Configuration(false);
        file.addResource(new java.io.ByteArrayInputStream(xml.asText().getBytes(java.nio.charset.StandardCharsets.UTF_8)));
        file.forEach(entry -> configuration.set(entry.getKey(), entry.getValue()));
      }
    }
    properties.fields().forEachRemaining(entry -> configuration.set(entry.getKey(), entry.getValue().asText()));
    return configuration;
  }

  static UserGroupInformation userOf(String name, JsonNode groups) {
    StatedGroups.BY_USER.put(name, List.of(JSON.convertValue(groups, String[].class)));
    Groups.getUserToGroupsMappingService().refresh();
    return UserGroupInformation.createRemoteUser(name);
  }

  public static final class StatedGroups extends NullGroupsMapping {
    static final Map<String, List<String>> BY_USER = new HashMap<>();

    @Override public List<String> getGroups(String user) { return BY_USER.getOrDefault(user, List.of()); }
    // Hadoop 3.4 calls this one, which 3.3 lacks.
    public Set<String> getGroupsSet(String user) { return new LinkedHashSet<>(getGroups(user)); }
  }

  RMNode addNode(JsonNode entry) throws Exception {
    return addNode(entry, 1);
  }

  RMNode addNode(JsonNode entry, int port) throws Exception {
    String host = entry.get("name").asText();
    String partition = entry.path("partition").asText("");
    NodeId id = NodeId.newInstance(host, port);
    if (!partition.isEmpty()) {
      labels.addToCluserNodeLabels(List.of(NodeLabel.newInstance(partition, !entry.path("isShared").asBoolean())));
      labels.addLabelsToNode(Map.of(id, Set.of(partition)));
    }
    RMNode node = stub(RMNode.class, Map.of(
        "getNodeID", id, "getHostName", host, "getRackName", "/" + entry.path("rack").asText("rack"),
        "getHttpAddress", host + ":2", "getTotalCapability", resourceOf(entry.get("resources")), "getRMContext", context,
        "getNodeLabels", partition.isEmpty() ? Set.of() : Set.of(partition), "getState", NodeState.RUNNING));
    scheduler.handle(new NodeAddedSchedulerEvent(node));
    return node;
  }

  static Resource resourceOf(JsonNode quantities) {
    Resource resource = Resource.newInstance(0, 0);
    quantities.fields().forEachRemaining(entry -> resource.setResourceValue(entry.getKey(), entry.getValue().asLong()));
    return resource;
  }

  static long[] vectorOf(Resource resource) {
    return Arrays.stream(resource.getResources()).mapToLong(ResourceInformation::getValue).toArray();
  }

  /** An interface whose named methods give a value, or a function's result, and whose others give nothing. */
  @SuppressWarnings("unchecked")
  static <T> T stub(Class<T> type, Map<String, Object> answers) {
    return (T) Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
      Object answer = answers.get(method.getName());
      if (answer instanceof Function) return ((Function<Object[], Object>) answer).apply(arguments);
      if (answer != null) return answer;
      if (method.getName().equals("hashCode")) return System.identityHashCode(self);
      if (method.getName().equals("equals")) return self == arguments[0];
      Class<?> result = method.getReturnType();
      if (result == boolean.class) return false;
      if (result == int.class) return 0;
      if (result == long.class) return 0L;
      if (result == List.class) return new ArrayList<>();
      if (result == Set.class) return new HashSet<>();
      return result == Map.class ? new HashMap<>() : null;
    });
  }

  static String reasonOf(Throwable error) {
    while (error.getCause() != null) error = error.getCause();
    String reason = error.getClass().getSimpleName() + ": " + error.getMessage();
    return reason.substring(0, Math.min(160, reason.length()));
  }

  @Override
  public void close() {
    scheduler.stop();
  }
}
