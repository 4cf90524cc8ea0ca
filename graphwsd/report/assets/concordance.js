// The lines of a word of a corpus, to narrow, sort and open.

const FIRST_LINES = 6;
const collator = new Intl.Collator(lang.match(/^[a-z]{2,3}(?![a-z])/i)?.[0]);
const wordsBackwards = (text) =>
  text
    .match(/\p{Script=Han}|[^\s\p{Script=Han}]+/gu)
    ?.reverse()
    .join(" ") ?? "";

/** The data counts characters, and JavaScript counts an emoji or a rare Chinese character as two. */
const offsetIn = (text, characters) => [...text].slice(0, characters).join("").length;

function linesOf(word, group, view) {
  return word.lines.flatMap(([cell, sentence, first, end, file, typicality, probability, confirmed, point], id) => {
    if (!group.cells.includes(cell)) return [];
    const text = data.texts[sentence];
    const [start, stop] = [offsetIn(text, first), offsetIn(text, end)];
    const score = { typicality, probability }[view.score];
    const sides = { before: wordsBackwards(text.slice(0, start)), after: text.slice(stop).trim() };
    const isSettled = confirmed && view.score === "probability";
    return { id, group, text, start, stop, ...sides, file: data.texts[file], score, point, isSettled, found: [] };
  });
}

/** A stretch of the line's text, with its word and whatever was searched for marked. */
function marked({ text, start, stop, found, group }, from = 0, to = text.length) {
  const ends = [...new Set([from, to, start, stop, ...found.flat()])].filter((end) => from <= end && end <= to);
  return ends
    .sort((a, b) => a - b)
    .slice(0, -1)
    .map((first, at) => {
      const piece = text.slice(first, ends[at + 1]);
      const shown = found.some(([a, b]) => a <= first && first < b) ? el("mark.found", {}, piece) : piece;
      return start <= first && first < stop ? el("mark.word", coloured(group.colour), shown) : shown;
    });
}

/** Case, the kind and number of spaces, and how an accent is encoded make no difference. */
function patternOf(filter) {
  const escaped = filter.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  return new RegExp(`${escaped.normalize("NFC")}|${escaped.normalize("NFD")}`, "giu");
}

/** The searches that are on. Each gives the places in a line at which it finds something. */
function searches(word) {
  const filter = state.filter.trim();
  const pattern = patternOf(filter);
  const uses = new Map(word.keywords).get(state.keyword) ?? [];
  const byText = ({ text }) => [...text.matchAll(pattern)].map((match) => [match.index, match.index + match[0].length]);
  const byLemma = ({ id, text }) =>
    uses.filter(([line]) => line === id).map(([, ...ends]) => ends.map((end) => offsetIn(text, end)));
  return [filter && byText, state.keyword && byLemma].filter(Boolean);
}

function narrowed(lines, searches) {
  return lines.flatMap((line) => {
    const places = searches.map((search) => search(line));
    return places.every((found) => found.length) ? { ...line, found: places.flat() } : [];
  });
}

/** Lines with no score come last either way. */
function ordersOf(view) {
  const scoreOf = (line) => (line.isSettled ? 2 : line.score);
  const byScore = (sign) => (a, b) => (scoreOf(a) == null) - (scoreOf(b) == null) || sign * (scoreOf(a) - scoreOf(b));
  return [
    { key: "", title: view.highest, compare: byScore(-1) },
    { key: "lowest", title: view.lowest, compare: byScore(1) },
    { key: "before", title: "By the words before", compare: (a, b) => collator.compare(a.before, b.before) },
    { key: "after", title: "By the words after", compare: (a, b) => collator.compare(a.after, b.after) },
  ].filter(({ title }) => title);
}

/** Its element, and the function that makes it follow the state. */
function concordance(word, groups, view) {
  const orders = ordersOf(view);
  const filter = el("input", {
    id: "filter",
    type: "search",
    placeholder: "Lines that hold…",
    ariaLabel: "Filter the lines",
  });
  onTyped(filter, (text) => change({ filter: text }));
  const order = el(
    "select",
    { id: "order", ariaLabel: "Order", onchange: () => change({ order: order.value }) },
    orders.map(({ key, title }) => el("option", { value: key }, title)),
  );
  const wrap = el("input", {
    id: "wrap",
    type: "checkbox",
    onchange: () => change({ wrap: wrap.checked ? "on" : "" }),
  });
  const lemma = el("button.keyword", { id: "lemma", title: "Show all lines again", onclick: dropKeyword });
  const tables = el("div", {});
  const help = "Click a line for its sentence and file, or reach it by Tab and the arrow keys and press Enter. ";
  const element = el(
    "section.concordance",
    {},
    el("header", {}, el("h2", {}, "Concordance"), lemma, filter, order, el("label.note", {}, wrap, " Whole sentences")),
    el("p.note", {}, help, view.meaning),
    tables,
  );
  const update = () => {
    const { key, compare } = orders.find(({ key }) => key === state.order) ?? orders[0];
    const on = searches(word);
    fillIn(filter, state.filter);
    fillIn(order, key);
    wrap.checked = Boolean(state.wrap);
    lemma.hidden = !state.keyword;
    lemma.replaceChildren("With the lemma ", el("strong", { lang }, state.keyword), " ✕");
    tables.classList.toggle("wrapped", wrap.checked || on.length > 0); // what was found may be far from the word
    tables.replaceChildren(...groups.map((group) => table(group, narrowed(group.lines, on).sort(compare), view)));
  };
  return { element, update };
}

function chooseKeyword(keyword) {
  change({ keyword, filter: "" }, { step: true });
  document.getElementById("lemma").focus({ preventScroll: true });
  document.querySelector(".concordance").scrollIntoView();
}

function dropKeyword() {
  change({ keyword: "" }, { step: true });
  document.getElementById("filter").focus();
}

function table(group, lines, view) {
  const header = el("h3", {}, title(group), el("span.note", {}, tally(group, lines)));
  if (!lines.length) return el("div.lines", coloured(group.colour), header);
  const isLong = numbersIn("all").has(group.place);
  const opened = numbersIn("open");
  const rows = (isLong ? lines : lines.slice(0, FIRST_LINES)).flatMap((line) => row(line, opened.has(line.id)));
  const body = el("tbody", { lang }, rows);
  setTabStop(body.querySelectorAll("button"));
  moveByArrows(body, "button");
  const columns = [
    el("th.opener", { ariaLabel: "Open" }),
    el("th.left", {}, "Before"),
    el("th.right", {}, "Word and after"),
  ];
  const head = el("thead.note", {}, el("tr", {}, columns, el("th.score", {}, view.score)));
  const showMore = () => {
    toggle("all", group.place);
    document.getElementById(`line-${lines[FIRST_LINES - isLong].id}`).focus();
  };
  const more = el(
    "button.more",
    { onclick: showMore },
    isLong ? "Show fewer" : `Show all ${counted(lines.length, "line")}`,
  );
  return el(
    "div.lines",
    coloured(group.colour),
    header,
    el("table", {}, head, body),
    lines.length > FIRST_LINES && more,
  );
}

/** As "12 of 69 lines, sampled from 196 contexts". */
function tally(group, lines) {
  const found = state.keyword || state.filter.trim() ? `${number(lines.length)} of ` : "";
  const sample = group.lines.length < group.size ? `, sampled from ${counted(group.size, "context")}` : "";
  return found + counted(group.lines.length, "line") + sample;
}

function row(line, isOpen) {
  const whole = () => [el("p", {}, marked(line)), el("p.note", {}, line.file)];
  const events = {
    onmousemove: (event) => (isOpen ? hideTip() : showTip(event, whole())),
    onmouseleave: hideTip,
    onclick: ({ target }) => {
      if (target !== opener && !getSelection().isCollapsed) return; // the reader is picking out text to copy
      opener.focus({ preventScroll: true });
      toggle("open", line.id);
    },
  };
  const opener = el("button", { id: `line-${line.id}`, ariaExpanded: isOpen, ariaLabel: `${line.text} Show its file` });
  const cells = [
    el("td.opener", {}, opener),
    el("td.left", {}, el("bdi", { dir: "ltr" }, marked(line, 0, line.start))),
    el("td.right", {}, marked(line, line.start)),
    el("td.score.note", {}, line.isSettled ? "confirmed" : line.score?.toFixed(2).replace("-0.00", "0.00")),
  ];
  return [el("tr.line", events, cells), isOpen && el("tr.whole", {}, el("td", {}), el("td", { colSpan: 3 }, whole()))];
}
