import type { Component, Context } from '../component';
import { controlPlaneProcess } from '../process';
import { DaemonSetController } from './daemonset/controller';
import { DeploymentController } from './deployment/controller';
import { DisruptionController } from './disruption';
import { EndpointsController } from './endpoints';
import { GarbageCollector } from './garbage-collector';
import { JobOrphanController, JobTtlController } from './job/cleanup';
import { JobController } from './job/controller';
import { NamespaceController } from './namespace';
import { NamespaceDefaults } from './namespace-defaults';
import { NodeLifecycleController } from './node-lifecycle';
import { NodeSetup } from './node-setup';
import { PodCollector } from './pod-collector';
import { SYNC_FAILURES } from './queue';
import { QuotaController } from './quota';
import { ReplicaSetController } from './replicaset';
import { StorageProtection } from './storage-protection';
import { TaintEvictionController } from './taint-eviction';

const CONTROLLERS = [
  NamespaceDefaults,
  NamespaceController,
  NodeSetup,
  NodeLifecycleController,
  DaemonSetController,
  TaintEvictionController,
  DeploymentController,
  ReplicaSetController,
  JobController,
  JobOrphanController,
  JobTtlController,
  GarbageCollector,
  PodCollector,
  QuotaController,
  DisruptionController,
  EndpointsController,
  StorageProtection,
];

/** What all the controllers' work queues hold in memory. */
const QUEUES: Component = { memory: [SYNC_FAILURES], handlers: {} };

export function createControllerManager(context: Context): Component {
  return controlPlaneProcess(context, 'kube-controller-manager', () => [
    QUEUES,
    ...CONTROLLERS.map((Controller) => new Controller(context)),
  ]);
}
