// What both kinds of page are made of. Users' text enters the page only through `el` and `plotText`.

const { language: lang, name: pageName } = document.documentElement.dataset;
const data = JSON.parse(document.getElementById("data").textContent);
const main = document.querySelector("main");
const tip = document.getElementById("tip");
const COLOURS = [
  "#2a6fbb",
  "#e07b1a",
  "#1b9467",
  "#c8407e",
  "#7d58c2",
  "#1aa3b8",
  "#a08900",
  "#8c5a3c",
  "#d43d3d",
  "#46525e",
];
const TOOLBAR_HEIGHT = 26;
const GREY = "#a9b1ba";
const FONT = { family: getComputedStyle(document.body).fontFamily, size: 13, color: "#1d2730" };
// Plotly takes a moment to start, so it comes last in the page and the text does not wait for it.
const plotlyLoaded = new Promise((resolve) => addEventListener("load", resolve));

/** An element such as "p.note". Strings become text nodes, and empty children are left out. */
function el(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** Plotly reads some HTML in labels. */
const plotText = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => (share < 0.01 ? "<1%" : share > 0.99 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`);
const colourOf = (place) => COLOURS[place % COLOURS.length];
const coloured = (colour) => ({ style: `--colour: ${colour}` });
const nameOf = ({ lemma, pos }) => (pos ? `${lemma} (${pos})` : lemma);

function heading(word, summary, ...more) {
  return el(
    "header",
    {},
    el("h1", { lang }, word.lemma),
    el("span.note", {}, word.pos && `${word.pos} · `, summary),
    more,
  );
}

/** Replace what is shown. A plot holds on to the window until it is purged. */
function show(...content) {
  main.querySelectorAll(".js-plotly-plot").forEach((element) => Plotly.purge(element));
  main.replaceChildren(...content.flat().filter(Boolean));
}

/** An input method spells a word out before it gives it, so wait until it has. */
function onTyped(input, act) {
  input.addEventListener("input", (event) => event.isComposing || act(input.value));
  input.addEventListener("compositionend", () => act(input.value));
}

/** Writing to a field moves its caret, so leave one that is right alone. */
function fillIn(field, value) {
  if (field.value !== value) field.value = value;
}

/** Of the `items`, Tab stops only at this one, or else at the first. */
function setTabStop(items, stop) {
  for (const item of items) item.tabIndex = item === (stop ?? items[0]) ? 0 : -1;
}

/** A long list is one stop for Tab, and the arrow keys move within it. */
function moveByArrows(list, selector) {
  const items = () => [...list.querySelectorAll(selector)];
  list.addEventListener("focusin", ({ target }) => target.matches(selector) && setTabStop(items(), target));
  list.addEventListener("keydown", (event) => {
    const all = items();
    const at = all.indexOf(event.target);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: all.length - 1 }[event.key];
    if (at < 0 || to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    all[to]?.focus();
  });
}

function hideTip() {
  tip.hidden = true;
}

function showTip({ clientX, clientY }, content) {
  tip.replaceChildren(...content.filter(Boolean));
  tip.hidden = false;
  tip.style.left = `${Math.max(8, Math.min(clientX + 14, innerWidth - tip.offsetWidth - 24))}px`;
  const fitsBelow = clientY + tip.offsetHeight + 30 < innerHeight;
  tip.style.top = `${fitsBelow ? clientY + 18 : Math.max(8, clientY - tip.offsetHeight - 18)}px`;
}

/** Draw with no axes, once the element is in the page. Pointing at a marker shows what `describe` makes of its `customdata`. */
async function plot(element, traces, layout, describe) {
  await plotlyLoaded;
  if (!element.isConnected) return;
  const plain = {
    font: FONT,
    showlegend: false,
    margin: { l: 0, r: 0, t: TOOLBAR_HEIGHT, b: 0 },
    hovermode: "closest",
  };
  const axes = { xaxis: { visible: false, ...layout.xaxis }, yaxis: { visible: false, ...layout.yaxis } };
  const buttons = [["zoom2d", "pan2d", "resetScale2d", "toImage"]];
  const config = { responsive: true, displaylogo: false, modeBarButtons: buttons, toImageButtonOptions: { scale: 3 } };
  await Plotly.newPlot(
    element,
    traces.map((trace) => ({ hoverinfo: "none", ...trace })),
    { ...plain, ...layout, ...axes },
    config,
  );
  element.on("plotly_hover", ({ event, points }) => showTip(event, describe(points[0].customdata)));
  element.on("plotly_unhover", hideTip);
}
