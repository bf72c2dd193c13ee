# A made-up cluster, as `kubectl get nodes,ds,pods -A -o yaml` prints one. Many fields are left out, to keep it short.
apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: general
      kubernetes.io/hostname: ip-10-0-1-14.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1a
    name: ip-10-0-1-14.ec2.internal
  status:
    allocatable:
      cpu: 3920m
      memory: 15Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: general
      kubernetes.io/hostname: ip-10-0-1-87.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1a
    name: ip-10-0-1-87.ec2.internal
  status:
    allocatable:
      cpu: 3920m
      memory: 15Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: general
      kubernetes.io/hostname: ip-10-0-1-133.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1a
    name: ip-10-0-1-133.ec2.internal
  status:
    allocatable:
      cpu: 3920m
      memory: 15Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: general
      kubernetes.io/hostname: ip-10-0-2-23.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1b
    name: ip-10-0-2-23.ec2.internal
  status:
    allocatable:
      cpu: 3920m
      memory: 15Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: general
      kubernetes.io/hostname: ip-10-0-2-190.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1b
    name: ip-10-0-2-190.ec2.internal
  status:
    allocatable:
      cpu: 3920m
      memory: 15Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: general
      kubernetes.io/hostname: ip-10-0-2-214.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1b
    name: ip-10-0-2-214.ec2.internal
  status:
    allocatable:
      cpu: 3920m
      memory: 15Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: general
      kubernetes.io/hostname: ip-10-0-3-41.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1c
    name: ip-10-0-3-41.ec2.internal
  status:
    allocatable:
      cpu: 3920m
      memory: 15Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: general
      kubernetes.io/hostname: ip-10-0-3-112.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1c
    name: ip-10-0-3-112.ec2.internal
  status:
    allocatable:
      cpu: 3920m
      memory: 15Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: general
      kubernetes.io/hostname: ip-10-0-3-240.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1c
    name: ip-10-0-3-240.ec2.internal
  status:
    allocatable:
      cpu: 3920m
      memory: 15Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: gpu
      kubernetes.io/hostname: ip-10-0-1-201.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1a
    name: ip-10-0-1-201.ec2.internal
  spec:
    taints:
    - effect: NoSchedule
      key: dedicated
      value: gpu
  status:
    allocatable:
      cpu: 7910m
      memory: 30Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: gpu
      kubernetes.io/hostname: ip-10-0-2-66.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1b
    name: ip-10-0-2-66.ec2.internal
  spec:
    taints:
    - effect: NoSchedule
      key: dedicated
      value: gpu
  status:
    allocatable:
      cpu: 7910m
      memory: 30Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      eks.amazonaws.com/nodegroup: gpu
      kubernetes.io/hostname: ip-10-0-3-158.ec2.internal
      kubernetes.io/os: linux
      topology.kubernetes.io/zone: us-east-1c
    name: ip-10-0-3-158.ec2.internal
  spec:
    taints:
    - effect: NoSchedule
      key: dedicated
      value: gpu
  status:
    allocatable:
      cpu: 7910m
      memory: 30Gi
      pods: "58"
    conditions:
    - lastHeartbeatTime: "2026-03-14T09:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.33.5
      operatingSystem: linux
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      deprecated.daemonset.template.generation: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"annotations":{},"name":"log-agent","namespace":"logging"},"spec":{"selector":{"matchLabels":{"app":"log-agent"}},"template":{"metadata":{"labels":{"app":"log-agent"}},"spec":{"containers":[{"image":"registry.example.com/log-agent:2.4.1","name":"agent","resources":{"requests":{"cpu":"500m","memory":"128Mi"}}}]}}}}
    creationTimestamp: "2026-03-02T09:00:00Z"
    generation: 1
    name: log-agent
    namespace: logging
  spec:
    selector:
      matchLabels:
        app: log-agent
    template:
      metadata:
        labels:
          app: log-agent
      spec:
        containers:
        - image: registry.example.com/log-agent:2.4.1
          name: agent
          resources:
            requests:
              cpu: 500m
              memory: 128Mi
  status:
    currentNumberScheduled: 9
    desiredNumberScheduled: 9
    numberAvailable: 9
    numberMisscheduled: 0
    numberReady: 9
    observedGeneration: 1
    updatedNumberScheduled: 9
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      app: log-agent
      controller-revision-hash: 6d8c7b9f54
      pod-template-generation: "1"
    name: log-agent-4xk7d
    namespace: logging
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: log-agent
  spec:
    containers:
    - image: registry.example.com/log-agent:2.4.1
      name: agent
      resources:
        requests:
          cpu: 500m
          memory: 128Mi
    nodeName: ip-10-0-1-14.ec2.internal
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      app: log-agent
      controller-revision-hash: 6d8c7b9f54
      pod-template-generation: "1"
    name: log-agent-9qwpz
    namespace: logging
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: log-agent
  spec:
    containers:
    - image: registry.example.com/log-agent:2.4.1
      name: agent
      resources:
        requests:
          cpu: 500m
          memory: 128Mi
    nodeName: ip-10-0-1-87.ec2.internal
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      app: log-agent
      controller-revision-hash: 6d8c7b9f54
      pod-template-generation: "1"
    name: log-agent-f7cdx
    namespace: logging
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: log-agent
  spec:
    containers:
    - image: registry.example.com/log-agent:2.4.1
      name: agent
      resources:
        requests:
          cpu: 500m
          memory: 128Mi
    nodeName: ip-10-0-1-133.ec2.internal
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      app: log-agent
      controller-revision-hash: 6d8c7b9f54
      pod-template-generation: "1"
    name: log-agent-b2hnm
    namespace: logging
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: log-agent
  spec:
    containers:
    - image: registry.example.com/log-agent:2.4.1
      name: agent
      resources:
        requests:
          cpu: 500m
          memory: 128Mi
    nodeName: ip-10-0-2-23.ec2.internal
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      app: log-agent
      controller-revision-hash: 6d8c7b9f54
      pod-template-generation: "1"
    name: log-agent-j6tvc
    namespace: logging
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: log-agent
  spec:
    containers:
    - image: registry.example.com/log-agent:2.4.1
      name: agent
      resources:
        requests:
          cpu: 500m
          memory: 128Mi
    nodeName: ip-10-0-2-190.ec2.internal
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      app: log-agent
      controller-revision-hash: 6d8c7b9f54
      pod-template-generation: "1"
    name: log-agent-m3pkt
    namespace: logging
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: log-agent
  spec:
    containers:
    - image: registry.example.com/log-agent:2.4.1
      name: agent
      resources:
        requests:
          cpu: 500m
          memory: 128Mi
    nodeName: ip-10-0-2-214.ec2.internal
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      app: log-agent
      controller-revision-hash: 6d8c7b9f54
      pod-template-generation: "1"
    name: log-agent-r8lfg
    namespace: logging
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: log-agent
  spec:
    containers:
    - image: registry.example.com/log-agent:2.4.1
      name: agent
      resources:
        requests:
          cpu: 500m
          memory: 128Mi
    nodeName: ip-10-0-3-41.ec2.internal
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      app: log-agent
      controller-revision-hash: 6d8c7b9f54
      pod-template-generation: "1"
    name: log-agent-w5zsb
    namespace: logging
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: log-agent
  spec:
    containers:
    - image: registry.example.com/log-agent:2.4.1
      name: agent
      resources:
        requests:
          cpu: 500m
          memory: 128Mi
    nodeName: ip-10-0-3-112.ec2.internal
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-02T09:00:00Z"
    labels:
      app: log-agent
      controller-revision-hash: 6d8c7b9f54
      pod-template-generation: "1"
    name: log-agent-z9gqv
    namespace: logging
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: log-agent
  spec:
    containers:
    - image: registry.example.com/log-agent:2.4.1
      name: agent
      resources:
        requests:
          cpu: 500m
          memory: 128Mi
    nodeName: ip-10-0-3-240.ec2.internal
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-12T09:00:00Z"
    name: trainer
    namespace: research
  spec:
    containers:
    - image: registry.example.com/trainer:0.9
      name: main
      resources:
        requests:
          cpu: 7700m
    nodeName: ip-10-0-2-66.ec2.internal
    tolerations:
    - key: dedicated
      operator: Exists
  status:
    phase: Running
kind: List
metadata:
  resourceVersion: ""
