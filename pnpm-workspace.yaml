packages:
  - packages/*
  - apps/*
  - examples/plugin-*
  - tools

engineStrict: true

catalog:
  flatqueue: ^3.1.0
  jsonc-parser: ^3.3.1
  ml-fcnnls: ^3.0.0
  ml-matrix: ^6.12.1
  yaml: ^2.9.1
  zod: ^4.6.7

ignoredBuiltDependencies:
  - esbuild
