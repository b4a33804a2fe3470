apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ .Release.Name }}-queue
spec:
  replicas: {{ .Values.members }}
  serviceName: {{ .Release.Name }}-queue
  selector:
    matchLabels:
      app: queue
  template:
    metadata:
      labels:
        app: queue
    spec:
      containers:
        - name: queue
          image: {{ .Values.image }}
          env:
            - name: CLUSTER_SIZE
              value: {{ .Values.members | quote }}
