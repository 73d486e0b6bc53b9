version: 1
rules:
  - kind: data
    level: info
    match: ^Key inserted! Disconnecting and reconnecting using new SSH key
    help: Vagrant has replaced the box's well-known key.
    upstream: "vagrant: templates/locales/en.yml"

  - kind: benign
    level: warning
    match:
      - "^global: resolv replacement has not been enabled"
      - "^loader: Unknown config sources: "
      - "^authenticate-box-url: Authentication token not found as GET parameter"
      - "^vagrantfile: Failed to locate {} with version"
      - "^vagrantfile: Performing lookup with initial values"
    help: Vagrant's debug log says so on its way to a box that is not installed yet.
    upstream: "vagrant: lib/vagrant"

  - kind: transient
    level: error
    match: "^manager: Failed to load plugin `{}` with default require"
    help: Vagrant tries another name for the plugin, and stops if that fails too.
    upstream: "vagrant: lib/vagrant/plugin/manager.rb"

  - kind: benign
    level: error
    match: In most cases it is OK that the "Window System drivers" installation failed
    help: A machine without a desktop needs no graphics drivers.
    upstream: "vagrant-vbguest: locales/en.yml"
