export interface Size {
  data: number;
  answer: number;
}

/** Keeps the items' order. An item that is too large for any batch goes alone. */
export function planBatches<Item>(items: Item[], sizeOf: (item: Item) => Size, room: Size): Item[][] {
  const batches: Item[][] = [];
  let left = { data: -1, answer: -1 };
  for (const item of items) {
    const { data, answer } = sizeOf(item);
    if (data > left.data || answer > left.answer) {
      batches.push([]);
      left = room;
    }
    batches.at(-1)?.push(item);
    left = { data: left.data - data, answer: left.answer - answer };
  }
  return batches;
}
