# How many Pods to run.
replicaCount: 1

image:
  # The image, without its tag.
  repository: example.com/shop
  # If this is empty, the chart's appVersion is used.
  tag: ""

# The requests and limits of the container.
resources: {}
  # limits:
  #   memory: 256Mi

service:
  # Whether to make a Service.
  enabled: false
  # The port of the Service.
  port: 80
