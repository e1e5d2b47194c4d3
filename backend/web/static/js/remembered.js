/** Values that outlast a reload. Where the browser forbids storage, they last as long as the page. */

function remembered(storage, name) {
  const key = `prosa.${name}`;
  let value = orNull(() => JSON.parse(window[storage].getItem(key)));
  return {
    get: () => value,
    set(next) {
      value = next;
      orNull(() => window[storage].setItem(key, JSON.stringify(next)));
    },
  };
}

function orNull(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

export const chosenTheme = remembered("localStorage", "theme");
export const chosenAloud = remembered("localStorage", "aloud");
// What was typed stays with its tab, and goes when the tab is closed.
export const draft = remembered("sessionStorage", "draft");
export const unanswered = remembered("sessionStorage", "unanswered");
export const author = remembered("sessionStorage", "author");
