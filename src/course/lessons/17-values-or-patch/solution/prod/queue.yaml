apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: jobs-queue
spec:
  template:
    spec:
      terminationGracePeriodSeconds: 60
      priorityClassName: high
