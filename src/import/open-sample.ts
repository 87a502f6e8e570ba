import { openStore, type Store } from "../store/open-store.js";

export async function openSample(): Promise<Store> {
  return openStore(":memory:", "create");
}
