export interface Cost {
  readonly seconds: number;
  readonly megabytes: number;
}

/** The median of each, with the programs taking turns so that a busy moment hits them alike. */
export function compare<Name extends string>(rounds: number, programs: Record<Name, () => Cost>): Record<Name, Cost> {
  const entries = Object.entries<() => Cost>(programs);
  const runs = Array.from({ length: rounds }, () => entries.map(([, run]) => run()));
  const medians = entries.map(([name], index) => {
    const median = (key: keyof Cost): number =>
      runs.map((round) => round[index]?.[key] ?? NaN).sort((a, b) => a - b)[rounds >> 1] ?? NaN;
    const [seconds, megabytes] = [median('seconds'), median('megabytes')];
    console.log(
      `${name.padEnd(36)}${seconds.toFixed(2).padStart(7)} s${megabytes ? `${megabytes.toFixed(0).padStart(7)} MB` : ''}`,
    );
    return [name, { seconds, megabytes }];
  });
  return Object.fromEntries(medians) as Record<Name, Cost>;
}

export function judge(title: string, ratio: number, target: number): void {
  console.log(
    `${title.padEnd(48)}${ratio.toFixed(2).padStart(6)}   at most ${target}: ${ratio <= target ? 'met' : 'MISSED'}`,
  );
  if (!(ratio <= target)) process.exitCode = 1;
}
