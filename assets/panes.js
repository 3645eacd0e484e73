// Draws the payload of posnoise_core/ui/views/compare/viewer.py. Users' text is only ever set as text.

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function drawPieces(pieces) {
  return pieces.map(([text, style]) =>
    style ? element("span", style === "mask" ? style : `kept ${style}`, text) : text,
  );
}

// A row is plain text, which the browser can search, until it is first needed as single words.
function drawRow(viewer, places, data) {
  const units = places.map(([, at]) => data.units[at]);
  const spaces = places.map(([gap], index) =>
    index ? gap : gap.slice(gap.lastIndexOf("\n") + 1 || gap.length),
  );
  const pieces = ([original, ...masked], pane) => (pane ? masked[pane - 1] : [[original]]);
  const panes = [0, 1, 2].map((pane) => {
    const plain = (unit, index) => spaces[index] + pieces(unit, pane).map(([text]) => text).join("");
    return element("div", "pane", units.map(plain).join(""));
  });
  const row = element("div", "row", ...panes);
  row.hidden = data.onlyDifferences && !units.some((unit) => unit[4]);
  row.drawWords = () => {
    row.drawWords = null;
    panes.forEach((pane, at) => {
      const drawn = units.flatMap((unit, index) => {
        const [, , , note, differs] = unit;
        const word = element("span", differs ? "unit differs" : "unit", ...drawPieces(pieces(unit, at)));
        word.place = { index, note };
        return [spaces[index], word];
      });
      pane.replaceChildren(...drawn);
    });
    markPicked(viewer, row);
  };
  return row;
}

function markPicked(viewer, within) {
  for (const word of within.querySelectorAll(".kept")) {
    word.classList.toggle("picked", word.classList.contains(viewer.picked));
  }
}

function drawKey(symbols) {
  const entry = ([symbol, meaning]) => element("span", "", element("b", "", symbol), ` ${meaning}`);
  return element("div", "symbols", ...symbols.map(entry));
}

function drawText(viewer, data) {
  const scroller = viewer.querySelector(".scroller");
  const rows = viewer.querySelector(".rows");
  // A new k redraws the same text, and the reader should keep their place in it.
  const anchor = [...rows.children].findIndex(
    (row) => !row.hidden && row.offsetTop + row.offsetHeight > scroller.scrollTop,
  );
  const keepPlace = viewer.textId === data.textId && scroller.scrollTop > 0 && anchor >= 0;
  const offset = keepPlace ? scroller.scrollTop - rows.children[anchor].offsetTop : 0;
  viewer.textId = data.textId;

  const drawn = document.createDocumentFragment();
  for (const places of data.rows) drawn.append(drawRow(viewer, places, data));
  if (!drawn.querySelector(".row:not([hidden])")) {
    drawn.append(element("div", "empty", "The two maskings keep the same words of this text."));
  }
  // The rows in view are not left to the observer, or they would flash plain for a frame.
  const shown = [...drawn.children].slice(keepPlace ? anchor : 0).filter((row) => !row.hidden);
  for (const row of shown.slice(0, 6)) row.drawWords?.();
  rows.replaceChildren(drawn);
  viewer.classList.toggle("only-differences", data.onlyDifferences);
  viewer.querySelector(".titles").replaceChildren(
    ...data.titles.map((title, pane) => element("div", "pane", title, drawKey(data.symbols[pane]))),
  );
  scroller.scrollTop = keepPlace ? (rows.children[anchor]?.offsetTop ?? 0) + offset : 0;

  viewer.nearby?.disconnect();
  viewer.nearby = new IntersectionObserver(
    (entries) => entries.forEach((entry) => entry.isIntersecting && entry.target.drawWords?.()),
    { root: scroller, rootMargin: "100% 0px" },
  );
  for (const row of rows.children) viewer.nearby.observe(row);
}

function drawLegend(viewer, data) {
  const pick = (style) => {
    viewer.picked = style;
    viewer.classList.toggle("picking", Boolean(style));
    markPicked(viewer, viewer.querySelector(".rows"));
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", data.legend[at][0] === style));
  };
  const buttons = data.legend.map(([style, label]) => {
    const button = element("button", `kept ${style}`, label);
    button.title = "Pick out these words";
    button.onclick = () => pick(viewer.picked === style ? null : style);
    return button;
  });
  viewer.querySelector(".legend").replaceChildren(...buttons);
  pick(data.legend.some(([style]) => style === viewer.picked) ? viewer.picked : null);
}

function linkPanes(viewer, data) {
  const scroller = viewer.querySelector(".scroller");
  const tip = viewer.querySelector(".tip");
  let linked = [];
  let current = null;

  const point = (unit) => {
    for (const twin of linked) twin.classList.remove("linked");
    current = unit ?? current;
    linked = unit ? [...unit.closest(".row").children].map((p) => p.children[unit.place.index]) : [];
    for (const twin of linked) twin.classList.add("linked");
    tip.hidden = !unit;
    if (!unit) return;
    tip.textContent = data.notes[unit.place.note];
    const frame = viewer.getBoundingClientRect();
    const box = unit.getBoundingClientRect();
    tip.style.left = `${Math.max(0, Math.min(box.left - frame.left, frame.width - tip.offsetWidth))}px`;
    const topBar = document.querySelector("[data-testid=stHeader]")?.getBoundingClientRect().bottom ?? 0;
    const above = box.top - tip.offsetHeight - 6;
    tip.style.top = `${(above < topBar ? box.bottom + 6 : above) - frame.top}px`;
  };

  const step = (forwards) => {
    if (!current) return viewer.querySelector(".rows .row:not([hidden]) .unit");
    const next = forwards ? "nextElementSibling" : "previousElementSibling";
    if (current[next]) return current[next];
    let row = current.closest(".row")[next];
    while (row?.hidden) row = row[next];
    row?.drawWords?.();
    return row?.firstElementChild[forwards ? "firstElementChild" : "lastElementChild"] ?? current;
  };

  scroller.onmousemove = (event) => point(event.target.closest(".unit"));
  scroller.onmouseleave = scroller.onblur = scroller.onwheel = () => point(null);
  scroller.onkeydown = (event) => {
    if (event.key !== "ArrowRight" && event.key !== "ArrowLeft") return point(null);
    event.preventDefault();
    const unit = step(event.key === "ArrowRight");
    unit?.scrollIntoView({ block: "nearest" });
    point(unit);
  };
  point(null);
}

export default function ({ data, parentElement }) {
  const viewer = parentElement.querySelector(".viewer");
  drawText(viewer, data);
  drawLegend(viewer, data);
  linkPanes(viewer, data);
}
