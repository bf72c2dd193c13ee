/** How long the cluster's components take to act, and to try again, in milliseconds. Fitted to the recordings. */
export const TIMING = {
  kubectlCall: 100,
  /** Between two requests of one kubectl call. */
  kubectlRequest: 15,
  controllerReaction: 10,
  /** A failed sync is retried after this, doubling up to the limit. */
  retryBase: 5,
  retryLimit: 1_000_000,
  /** The controller manager's client makes 20 requests a second after its first burst. */
  controllerRequest: 50,
  failedPodBackoff: 1000,
  failedPodBackoffLimit: 900_000,
  /** The lab's own pause, for a ReplicaSet whose Pods keep being rejected. */
  rejectedPodsPause: 120_000,
  /** The Job controller gathers changes to Pods for this long before it acts on them. */
  jobBatchPeriod: 1000,
  /** A Job replaces a failed Pod after this, doubling with each further failure up to the limit. */
  jobBackoff: 10_000,
  jobBackoffLimit: 600_000,
  /** The Job controller's own wait after a failed sync, doubling up to the limit. */
  jobRetryBase: 1000,
  jobRetryLimit: 60_000,
  /** 50 s of grace from the last heartbeat, which was up to 10 s before the stop, checked every 5 s. */
  nodeSilence: 48_000,
  nodeStartupGrace: 60_000,
  nodeMonitorPeriod: 5000,
  /** Between NoExecute taints in one zone. */
  nodeEvictionInterval: 10_000,
  /** A Pod whose Node is gone is deleted after 40 s, checked every 20 s. */
  orphanedPodCollection: 55_000,
  podCollectionPeriod: 20_000,
  namespaceDeletion: 5000,
  schedulerReaction: 10,
  unschedulableRetry: 300_000,
  eventTtl: 3_600_000,
  eventExpiryBatch: 10_000,
  /** From a change of a Pod to the kubelet's first look at it. */
  kubeletReaction: 20,
  /** Nodes differ by a multiple of this, so that their Pods do not all change in one instant. */
  nodeOffset: 30,
  volumeSetup: 300,
  /** A failed mount is retried after this, doubling up to the limit. */
  mountRetry: 500,
  mountRetryLimit: 122_000,
  imagePull: 150,
  /** A crashing container or a failed pull waits this long, doubling up to the limit. */
  containerBackoff: 10_000,
  containerBackoffLimit: 300_000,
  /** However short the grace period, a process gets this long after SIGTERM. */
  minimumGrace: 2000,
  /** The kubelet sees what became of its containers this long after admitting a Pod, and then every `relist`. */
  firstRelist: 750,
  relist: 1000,
  /** From the last container's exit to the Pod's final status, and from there to its removal. */
  sandboxTeardown: 450,
  podCleanup: 400,
  /** A failed sync is retried after this, and a quiet Pod is synced again after `podResync`; both plus up to half. */
  syncRetry: 10_000,
  podResync: 60_000,
  outOfMemory: 1500,
  /** The kubelet measures its machine this often, and sooner once it has evicted a Pod. */
  evictionMonitoring: 10_000,
  nextEviction: 3000,
  /** How long a node's pressure condition outlasts the shortage. */
  pressureTransition: 300_000,
  manifestScan: 200,
  nodeBoot: 1500,
  /** systemd starts a kubelet again this long after it has failed. */
  kubeletRestart: 1250,
  nodeReady: 500,
  nodeStatusUpdate: 10_000,
  leaseRenewal: 10_000,
  dockerCall: 300,
} as const;
