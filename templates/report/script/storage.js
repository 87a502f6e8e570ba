/** What outlasts the page. A browser may refuse storage, and the page then forgets when it is left. */

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`precedent ${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`precedent ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
