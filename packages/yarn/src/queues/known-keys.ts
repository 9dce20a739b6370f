// The names of Hadoop 3.4.1's keys, after `yarn.scheduler.capacity.`.

const names = (text: string) => text.trim().split(/\s+/);

export const GLOBAL_SETTINGS = names(`
  maximum-applications global-queue-max-application maximum-am-resource-percent minimum-user-limit-percent
  user-limit-factor max-parallel-apps user.max-parallel-apps resource-calculator legacy-queue-mode.enabled
  node-locality-delay rack-locality-additional-delay rack-locality-full-reset reservations-continue-look-all-nodes
  skip-allocate-on-nodes-with-reserved-containers per-node-heartbeat.maximum-offswitch-assignments
  per-node-heartbeat.multiple-assignments-enabled per-node-heartbeat.maximum-container-assignments
  schedule-asynchronously.enable schedule-asynchronously.maximum-threads schedule-asynchronously.maximum-pending-backlogs
  schedule-asynchronously.scheduling-interval-ms queue-mappings queue-mappings-override.enable mapping-rule-format
  mapping-rule-json mapping-rule-json-file workflow-priority-mappings workflow-priority-mappings-override.enable
  user-metrics.enable application.fail-fast lazy-preemption-enabled multi-node-placement-enabled
  multi-node-sorting.policy multi-node-sorting.policy.names queue.auto.refresh.monitoring-interval
  auto-queue-creation-v2.maximum-queue-depth auto-queue-creation-v2.queue-expiration-time
  ordering-policy.priority-utilization.underutilized-preemption.enabled
  ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms
  ordering-policy.priority-utilization.underutilized-preemption.allow-move-reservation
`);
export const GLOBAL_PATTERN = /^(?:user\..+\.max-parallel-apps|multi-node-sorting\.policy\..+)$/;

/** The settings that a leaf does not inherit from its parent, with their defaults. */
export const LEAF_SETTINGS = new Map([
  ["user-limit-factor", 1],
  ["minimum-user-limit-percent", 100],
  ["maximum-am-resource-percent", 0.1],
  ["maximum-applications", 10_000],
  ["default-application-priority", 0],
]);

export const LABEL_SETTINGS = ["capacity", "maximum-capacity", "maximum-am-resource-percent"];

export const QUEUE_SETTINGS = [
  ...LEAF_SETTINGS.keys(),
  ...names(`
    queues capacity maximum-capacity state priority accessible-node-labels default-node-label-expression
    maximum-allocation maximum-allocation-mb maximum-allocation-vcores max-parallel-apps allow-zero-capacity-sum
    maximum-application-lifetime default-application-lifetime ordering-policy ordering-policy.fair.enable-size-based-weight
    ordering-policy.exclusive-enforced-partitions acl_submit_applications acl_administer_queue acl_application_max_priority
    acl_administer_reservations acl_list_reservations acl_submit_reservations disable_preemption
    intra-queue-preemption.disable_preemption multi-node-sorting.policy reservable reservation-window reservation-policy
    reservation-agent reservation-planner reservation-move-on-expiry reservation-enforcement-window average-capacity
    instantaneous-max-capacity show-reservations-as-queues auto-create-child-queue.enabled auto-create-child-queue.max-queues
    auto-create-child-queue.fail-on-exceeding-parent-capacity auto-create-child-queue.management-policy
    auto-queue-creation-v2.enabled auto-queue-creation-v2.max-queues auto-queue-creation-v2.maximum-queue-depth
    auto-queue-creation-v2.queue-auto-removal.enable
  `),
];

/** The keys that came with Hadoop 3.4, and which 3.3.6 ignores. */
export const NEW_IN_3_4 =
  /^yarn\.scheduler\.capacity\.(?:(?:.*\.)?(?:auto-queue-creation-v2\..*|allow-zero-capacity-sum)|user-limit-factor|minimum-user-limit-percent|legacy-queue-mode\.enabled|mapping-rule-.*|skip-allocate-on-nodes-with-reserved-containers|queue\.auto\.refresh\.monitoring-interval)$/;

export const TEMPLATES = [
  "leaf-queue-template",
  ...["", "leaf-", "parent-"].map((kind) => `auto-queue-creation-v2.${kind}template`),
];

/** The names of the keys in yarn-site.xml, after `yarn.scheduler.`. */
export const SITE_SETTINGS = ["minimum", "maximum", "increment"].flatMap((end) => [
  `${end}-allocation-mb`,
  `${end}-allocation-vcores`,
]);
