import { harmless, starting, tableOf } from '../../message-table';

export const KERNEL_MESSAGES = tableOf('linux', [
  starting('init/version.c', 'The machine boots.', ['I {[0.000000] }Linux version {6.1.0 }(gcc']),
  harmless('drivers/acpi', 'The firmware lacks something that the kernel does without, as in most virtual machines.', [
    'E {acpi PNP0A03:00: }_OSC failed (AE_{NOT_FOUND}); disabling ASPM',
    'E {acpi PNP0A03:00: }fail to add MMCONFIG information',
    'E {piix4_smbus: }SMBus Host Controller not enabled',
    'E {piix4_smbus: }SMBus base address uninitialized',
    'E {platform eisa.0: }Cannot allocate resource for {EISA slot 1}',
    'E {tsc: }Fast TSC calibration failed',
    'E {platform: }Direct firmware load for regulatory.db failed',
    'E {cfg80211: }failed to load regulatory.db',
  ]),
  harmless('kernel/module', 'A module from outside the kernel was loaded.', [
    'E {vboxguest: }module verification failed: signature and/or required key missing',
  ]),
  harmless('drivers/pci/pcie/aer.c', 'The hardware corrected the error itself.', [
    'E {pcieport: }PCIe Bus Error: severity=Correct{ed}',
  ]),
]);
