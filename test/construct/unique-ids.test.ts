import { Construct } from 'constructs';
import { expectUniqueIds } from '../../lib/construct/unique-ids';

test('a construct keeps its children, in their order', () => {
  const root = new Construct(undefined, '');
  new Construct(expectUniqueIds(root), 'b');
  new Construct(expectUniqueIds(root), 'a');
  expect(root.node.children.map(({ node }) => node.id)).toEqual(['b', 'a']);
});
