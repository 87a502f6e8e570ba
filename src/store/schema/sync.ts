export const SYNC = "";
