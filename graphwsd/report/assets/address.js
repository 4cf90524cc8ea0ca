// All that the reader has chosen is in the address, as in #mål/nn?view=senses&order=after. So it can be reloaded and shared.

const SETTINGS = ["find", "which", "view", "order", "filter", "keyword", "wrap", "all", "open"];
/** A `lemma` and `pos`, and each of the settings. All are strings, and an empty one means the default. */
let state;

function addressOf({ lemma, pos, ...settings }) {
  const query = new URLSearchParams(Object.entries(settings).filter(([, value]) => value)).toString();
  return `#${encodeURIComponent(lemma)}/${encodeURIComponent(pos ?? "")}${query && "?"}${query}`;
}

function readAddress() {
  const [, lemma, pos, query] = location.hash.match(/^#?([^/?]*)\/?([^?]*)\??(.*)/s);
  const settings = new URLSearchParams(query);
  const pairs = SETTINGS.map((name) => [name, settings.get(name) ?? ""]);
  return { lemma: decoded(lemma), pos: decoded(pos), ...Object.fromEntries(pairs) };
}

/** An address that was cut short may end in half a character. It then names no word. */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Change what is shown. The back button undoes a `step`; smaller changes belong to the step that they are made in. */
function change(settings, { step = false } = {}) {
  state = { ...state, ...settings };
  history[step ? "pushState" : "replaceState"]({}, "", addressOf(state));
  render();
}

/** A setting can be a list of numbers, as in "3.14". */
const numbersIn = (setting) => new Set(state[setting].split(".").filter(Boolean).map(Number));

function toggle(setting, item) {
  const items = numbersIn(setting);
  if (!items.delete(item)) items.add(item);
  change({ [setting]: [...items].join(".") });
}
