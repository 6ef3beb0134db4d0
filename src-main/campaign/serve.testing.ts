// The command line, which first says that its code is loaded: what follows is the opening of the workspace.
await import('../api/host.ts');
console.log('loaded');
await import('../cli/main.ts');
