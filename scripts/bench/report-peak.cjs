// Loaded with --require: --import would start Node's ES module loader, which the command does not otherwise pay for.
process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));
