import { Dice, unexcused } from './random/engine';

test('a seed always gives the same draws, over the whole range', () => {
  const draws = (seed: number) => {
    const dice = new Dice(seed);
    return Array.from({ length: 100 }, () => dice.between(3, 6));
  };
  expect(draws(1)).toEqual(draws(1));
  expect(draws(1)).not.toEqual(draws(2));
  expect(new Set(draws(1))).toEqual(new Set([3, 4, 5, 6]));
});

test('a loss is excused only for the keys and the time of an allowance', () => {
  const acknowledged = new Map(
    Object.entries({ 'a-early': 9, 'a-during': 15, 'a-late': 21, 'b-during': 15, kept: 15 }),
  );
  const lost = new Set(['a-early', 'a-during', 'a-late', 'b-during']);
  const allowance = { covers: (key: string) => key.startsWith('a'), from: 10, to: 20 };
  expect(unexcused(acknowledged, lost, [allowance])).toEqual(['a-early', 'a-late', 'b-during']);
});
