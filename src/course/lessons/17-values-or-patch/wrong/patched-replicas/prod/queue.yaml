apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: jobs-queue
spec:
  replicas: 3
  template:
    spec:
      terminationGracePeriodSeconds: 60
      priorityClassName: high
