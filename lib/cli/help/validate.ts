import { formatMebibytes, readLimits } from '../../yaml/read-limits';

const { fileBytes, documentCharacters, documentTokens, depth, aliasedValues, aliasedCharacters } = readLimits;
const millions = (count: number): string => `${count / 1e6} million`;

export const validateHelp = `
It exits with 0 if there are no errors, 1 if there are, and 2 on a wrong call.
Input with no objects is a wrong call, so that a pipeline whose first command
has failed does not pass. All paths are checked together, as one set.

Folders:
  It reads *.yaml, *.yml and *.json at any depth, outside node_modules and names
  that start with a dot. It skips, and lists, kustomization.yaml, Chart.yaml,
  skaffold.yaml, tsconfig*.json, Helm and KUDO templates, and files without
  objects. A file that you name is never skipped. Patches are not whole objects,
  so give it the output of kustomize build.

Formats:
  github  Annotations on the lines of a pull request.
  sarif   SARIF 2.1.0, for code scanning and editors.
  junit   A test for each object. A warning fails it only with --strict.
  json    { formatVersion: 1, kubernetesVersion, objects, skipped, findings }

  Each finding names its file and line. Paths start at GITHUB_WORKSPACE, or else
  at the current folder. Standard input has no file to annotate, so write it to
  one first. Findings never show a Secret's values.

YAML:
  Files are read as kubectl reads them, which has some surprises:
  - yes, no, on, off, y and n are booleans, also as keys.
  - 0644, 0x1F, 1_000, 1e3 and 1.10 are numbers; 1:30 and dates are text.
  - A merge with << overrides the keys above it, so write it first.
  Unlike kubectl, it refuses a key that stands twice and text after "...",
  because both lose data. It also follows the YAML standard in a few corners: it
  takes \\/ in double quotes, a ? or a leading : inside brackets, and dots in an
  anchor's name, and refuses \\' in double quotes and a lone - in brackets.

Limits:
  A file may have ${formatMebibytes(fileBytes)}. A document may have ${formatMebibytes(documentCharacters)}, ${millions(documentTokens)} tokens and ${depth}
  levels. Aliases may add ${millions(aliasedValues)} values or ${formatMebibytes(aliasedCharacters)} to a file. At most 100
  reading problems are listed for a file.`;
