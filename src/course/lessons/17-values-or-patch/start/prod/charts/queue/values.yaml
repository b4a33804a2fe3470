# How many Pods form the queue. Each is told this number.
members: 1

# The image, with its tag.
image: queue:3.2
