import com.fasterxml.jackson.databind.JsonNode;
import java.io.*;
import java.util.*;
import javax.xml.bind.JAXB;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacitySchedulerConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.conf.ConfigurationUpdateAssembler;
import org.apache.hadoop.yarn.webapp.dao.SchedConfUpdateInfo;

/** Applies the body of a /scheduler-conf update as the ResourceManager does, and writes the keys that differ from `wanted`. */
public final class ApplyUpdate {
  public static void main(String[] arguments) throws Exception {
    // This release of JAXB generates classes in a way that Java 17 forbids.
    System.setProperty("com.sun.xml.bind.v2.bytecode.ClassTailor.noOptimize", "true");
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      JsonNode question = Peer.JSON.readTree(line);
      var updated = new CapacitySchedulerConfiguration(Peer.configurationOf(question.get("properties")), false);
      var update = JAXB.unmarshal(new StringReader(question.get("update").asText()), SchedConfUpdateInfo.class);
      ConfigurationUpdateAssembler.constructKeyValueConfUpdate(updated, update).forEach((key, value) -> {
        if (value == null) updated.unset(key);
        else updated.set(key, value);
      });
      var got = updated.getPropsWithPrefix(CapacitySchedulerConfiguration.PREFIX);
      var wanted = Peer.configurationOf(question.get("wanted")).getPropsWithPrefix(CapacitySchedulerConfiguration.PREFIX);
      Set<String> keys = new TreeSet<>(got.keySet());
      keys.addAll(wanted.keySet());
      keys.removeIf(key -> Objects.equals(got.get(key), wanted.get(key)));
      System.out.println(Peer.JSON.writeValueAsString(keys));
    }
    System.exit(0);
  }
}
