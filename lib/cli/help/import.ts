export const importHelp = `
The command replaces only a file that it wrote. The same CRDs always give the
same file, which keeps working with later releases of opsynth.

Names:
  A kind Cluster gives Cluster, ClusterProps and ClusterSpec, for its stored
  version unless that is deprecated. Each served version also has a class, such
  as ClusterV1Beta1, for staying with that version. If two groups have one kind,
  the longer group is appended to its name. The names of inner types may change,
  so refer to one as ClusterSpec['storage'].

Health is inferred from the first of these that the CRD has:
  1. A condition Ready, Available, Healthy, AllReplicasReady or Programmed in a
     printer column, an enum or the default status, or "Ready" in the
     description of the conditions.
  2. An enum for status.phase, state or status with a value such as Ready or
     Running, and none such as Succeeded. Its value Failed fails the step, if
     the status also has an observedGeneration.
  3. A boolean status.ready.
  Any other resource is healthy once it is applied. Without an
  observedGeneration, a changed resource stays healthy until its operator says
  otherwise.

Data:
  A kind is taken to hold data if a field in the first two levels of its spec
  names storage, or if its name ends in a word such as Cluster, Database or
  Topic. A prune, a cleanup and pulumi destroy leave such a resource.

Changes since the last import:
  removed   A kind, a version or a field is gone.
  renamed   A field is gone and a like one is new. Check the release notes.
  narrowed  A field has another type, takes fewer values, or is now required.
  changed   A class has another version or scope, or another guess was made.`;
