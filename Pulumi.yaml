name: opsynth-examples
description: The examples of apps/, through Pulumi
runtime:
  name: nodejs
  options:
    typescript: false
    nodeargs: --require tsx/cjs
main: apps/pulumi.ts
