export interface Size {
  data: number;
  answer: number;
}

/** An item that takes more than this share of a batch goes alone. */
const LARGE = 0.25;

/**
 * Keeps the items' order. A batch ends by its own content, never by the size of the item after it: once some batches are
 * answered, the remaining items fall into the same batches again, and the handoff tasks written for them stay valid.
 */
export function planBatches<Item>(items: Item[], sizeOf: (item: Item) => Size, room: Size): Item[][] {
  const batches: Item[][] = [];
  let open: Item[] = [];
  let used = { data: 0, answer: 0 };
  const shareOf = (size: Size) => Math.max(size.data / Math.max(room.data, 1), size.answer / room.answer);
  for (const item of items) {
    const size = sizeOf(item);
    if (shareOf(size) > LARGE) {
      batches.push([item]);
      continue;
    }
    if (open.length === 0) batches.push(open);
    open.push(item);
    used = { data: used.data + size.data, answer: used.answer + size.answer };
    if (shareOf(used) > 1 - LARGE) {
      open = [];
      used = { data: 0, answer: 0 };
    }
  }
  return batches;
}
