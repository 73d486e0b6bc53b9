version: 1
program: kubernetes-dashboard
rules:
  - kind: milestone
    milestone: ready
    level: info
    match: ^Successful initial request to the apiserver
    help: The dashboard has reached the API server.
    upstream: "dashboard: src/app/backend/dashboard.go"

  - kind: optional
    level: error
    match: ^Metric client health check failed
    help: The dashboard finds no source of metrics, and shows no graphs.
    upstream: "dashboard: src/app/backend/integration/metric/manager.go"
