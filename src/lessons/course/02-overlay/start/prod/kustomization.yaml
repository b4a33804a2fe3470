namespace: prod
