/** Runs the jobs, a few at a time, and gives their results in order. */
export async function sideBySide<T>(jobs: readonly (() => Promise<T>)[], atOnce: number) {
  const results: T[] = [];
  const queue = jobs.entries();
  const work = async () => {
    for (const [index, job] of queue) results[index] = await job();
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  return results;
}
