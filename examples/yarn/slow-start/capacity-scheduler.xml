<?xml version="1.0"?>
<configuration>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>batch,analytics</value></property>
  <property><name>yarn.scheduler.capacity.root.batch.capacity</name><value>60</value></property>
  <property><name>yarn.scheduler.capacity.root.analytics.capacity</name><value>40</value></property>
  <property><name>yarn.scheduler.capacity.root.analytics.minimum-user-limit-percent</name><value>25</value></property>
  <property><name>yarn.scheduler.capacity.root.analytics.maximum-am-resource-percent</name><value>0.02</value></property>
</configuration>
