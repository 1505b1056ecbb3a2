# A tool server beside the bridge, and jars for the services' class path. It goes with either of the other examples.
toolServers:
  sidecars:
    - name: crm
      image: acme/crm-tools:1.4
      args: [--listen, "127.0.0.1:7001"]
      resources:
        requests: {cpu: 50m, memory: 64Mi}
        limits: {memory: 128Mi}

extensions:
  image: acme/rookery-extensions:3
